# The usual ask, with a reason short enough for a CPU.
dualChannel:
  answer: |-
    {{audience}}
    Give your decision on the question.
    Reply with one JSON object with these keys:
    "decision": exactly "{{firstLabel}}" or "{{secondLabel}}".
    "reason": why, in at most 15 words.
