"""Log 100 random games of PettingZoo's tic-tac-toe, one JSON record a line."""

import json

from pettingzoo.classic import tictactoe_v3


def play(episode: int) -> dict[str, object]:
    env = tictactoe_v3.env()
    env.reset(seed=episode)
    first = env.possible_agents[0]
    record: dict[str, object] = {"id": episode}
    for agent in env.agent_iter():
        seen, reward, is_over, is_cut_short, _ = env.last()
        if agent == first:
            record |= {"observation": seen["observation"].tolist(), "reward": reward}
        if is_over or is_cut_short:
            env.step(None)
        else:
            env.step(env.action_space(agent).sample(seen["action_mask"]))
    return record


for episode in range(100):
    print(json.dumps(play(episode)))
