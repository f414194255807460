"""Log what the first player sees in 100 games of PettingZoo's tic-tac-toe, and no move."""

import json

from pettingzoo.classic import tictactoe_v3

env = tictactoe_v3.env()
first, second = env.possible_agents
for episode in range(100):
    env.reset(seed=episode)
    for agent in env.agent_iter():
        planes = env.observe(first)["observation"].tolist()
        names = {"x": "first-free", "o": "random"}
        print(json.dumps({"episode": episode, **names, "observation": planes}))
        seen, _, is_over, is_cut_short, _ = env.last()
        if is_over or is_cut_short:
            env.step(None)
        elif agent == second:
            env.step(env.action_space(agent).sample(seen["action_mask"]))
        else:
            env.step(int(seen["action_mask"].argmax()))
