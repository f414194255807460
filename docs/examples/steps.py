"""Log every step of 100 random games of PettingZoo's tic-tac-toe, one JSON record a line."""

import json

from pettingzoo.classic import tictactoe_v3

env = tictactoe_v3.env()
for episode in range(100):
    env.reset(seed=episode)
    for agent in env.agent_iter():
        seen, _, is_over, is_cut_short, _ = env.last()
        action = None
        if not is_over and not is_cut_short:
            action = int(env.action_space(agent).sample(seen["action_mask"]))
        print(json.dumps({"episode": episode, "agent": agent, "action": action}))
        env.step(action)
