"""Tic-tac-toe for two players at one keyboard. It has a bug, which the README exposes."""

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def show(cells: list[str]) -> None:
    rows = [" | ".join(cells[start : start + 3]) for start in (0, 3, 6)]
    print("\n---------\n".join(rows))


def has_won(cells: list[str], mark: str) -> bool:
    return any(all(cells[int(index)] == mark for index in line) for line in LINES)


def ask(cells: list[str], mark: str) -> int:
    while True:
        index = int(input(f"{mark}, your move: ")) - 1
        print()
        if cells[index] != mark:
            return index
        print("That cell is taken.")


def main() -> None:
    cells = list("123456789")
    show(cells)
    for mark in "XOXOXOXOX":
        cells[ask(cells, mark)] = mark
        show(cells)
        if has_won(cells, mark):
            print(f"{mark} wins!")
            return
    print("It's a draw.")


if __name__ == "__main__":
    main()
