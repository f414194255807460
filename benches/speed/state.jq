# The state of each 3x3 matrix, in jq.
(. + transpose + [[.[0][0], .[1][1], .[2][2]], [.[0][2], .[1][1], .[2][0]]]) as $lines
| (if $lines | any(. == [1, 1, 1] or . == [2, 2, 2]) then "winner" else "no-winner" end) as $who
| if flatten | min > 0 then $who + "-no-empty-spaces"
  elif $who == "winner" then "winner-with-empty-spaces"
  else "no-winner-yet" end
