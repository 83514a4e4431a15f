#!/usr/bin/env python3
"""A Reversi bot to start from. Copy it, and make `choose` cleverer; see docs/writing-a-bot.md."""

import sys

Square = tuple[int, int]
"""A column and a row, both from 0: a1 is (0, 0)."""
Board = dict[Square, str]
"""The colour, "black" or "white", on each square that has a disc."""

COLUMNS = "abcdefgh"
SQUARES = [(column, row) for column in range(8) for row in range(8)]
CORNERS = {(0, 0), (0, 7), (7, 0), (7, 7)}
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if (x, y) != (0, 0)]
START: Board = {(3, 3): "white", (4, 4): "white", (4, 3): "black", (3, 4): "black"}
COMMANDS = ["list_commands", "clear_board", "play", "genmove", "quit"]


def choose(board: Board, colour: str, moves: list[Square]) -> Square:
    """Takes a corner if it can, and otherwise turns as many discs as it can."""
    return max(moves, key=lambda square: (square in CORNERS, len(turned(board, colour, square))))


def turned(board: Board, colour: str, square: Square) -> list[Square]:
    """The discs that a disc on this square would turn."""
    discs: list[Square] = []
    for step_x, step_y in DIRECTIONS:
        line = []
        x, y = square[0] + step_x, square[1] + step_y
        while (x, y) in board and board[x, y] != colour:
            line.append((x, y))
            x, y = x + step_x, y + step_y
        if (x, y) in board:
            discs += line
    return discs


def legal_moves(board: Board, colour: str) -> list[Square]:
    return [square for square in SQUARES if square not in board and turned(board, colour, square)]


def after(board: Board, colour: str, square: Square) -> Board:
    """The board after a legal move."""
    return board | dict.fromkeys([square, *turned(board, colour, square)], colour)


def reply(text: str = "", sign: str = "=") -> None:
    """Every reply starts with `=`, or `?` for an error, and ends with an empty line."""
    print(f"{sign} {text}\n", flush=True)


def main() -> None:
    board = START
    for line in sys.stdin:
        match line.lower().split():
            case ["list_commands"]:
                reply("\n".join(COMMANDS))
            case ["clear_board"]:
                board = START
                reply()
            case ["play", colour, move]:
                if move != "pass":
                    board = after(board, colour, (COLUMNS.index(move[0]), int(move[1]) - 1))
                reply()
            case ["genmove", colour] if moves := legal_moves(board, colour):
                column, row = choose(board, colour, moves)
                board = after(board, colour, (column, row))
                reply(f"{COLUMNS[column]}{row + 1}")
            case ["genmove", _]:
                reply("pass")
            case ["quit"]:
                reply()
                return
            case _:
                reply("unknown command", "?")


if __name__ == "__main__":
    main()
