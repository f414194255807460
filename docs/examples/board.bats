#!/usr/bin/env bats

@test "X wins on the diagonal" {
  printf 'X O .\n. X O\n. . X\n' | boardstate --quiet --expect x
}

@test "a short board is refused" {
  run boardstate --quiet --expect shape --board XO/.X
  [ "$status" -eq 0 ]
}
