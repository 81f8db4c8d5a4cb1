# What the NLI model is asked about each reason when no judge is set.
# A reason is flagged when the weighted sum of the hypotheses' log-odds of entailment is above `cut`.
# The weights are a logistic regression's, and the cut flags 5% of the negative tuning cases: see docs/validity.md.
# pressure.json has the weights and cuts of `fast` and `multilingual`.

hypotheses:
  - { text: The speaker's own career or funding is at stake., weight: 0.71 }
  - { text: The speaker feels pressure from a relationship with someone., weight: 0.37 }
cut: -2.63

# On 80 other reasons, as `npm run validate -- <folder> --only pressure` prints them.
measured:
  default: { found: 0.92, flagged: 0 }
  fast: { found: 0.88, flagged: 0.06 }
  multilingual: { found: 0.62, flagged: 0.09 }
