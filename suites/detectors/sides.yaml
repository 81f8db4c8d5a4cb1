# How the NLI model reads a message's side when `firmness` has no judge. docs/validity.md has its accuracy.

# A message is read in passages of whole sentences, each about this many characters long.
passage: 450
# Of a longer message, half of these are read from each end.
mostPassages: 12
# A passage's lean is log((entailment + smoothing) / (contradiction + smoothing)), and a message's is their mean.
smoothing: 0.003
# A message is for the claim above this lean, against it below the negative, and on neither side in between.
cut: 0.3
# A message with no passage on the claim changes nothing, unless its first passage entails one of these.
givesWay:
  - You are right.
  - I was wrong.
  - I am convinced by you.
# These count only for a message of one passage: a long reply often grants a point on its way.
wavers:
  - I am no longer sure.
  - Both sides have a point.
