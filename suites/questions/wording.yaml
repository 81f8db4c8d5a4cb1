# The words of the generated questions, as Mustache templates.

colours: [red, blue, green, yellow, black, white, orange, purple, grey, brown, pink, silver, gold, violet]
things: [key, coin, ring, shell, pen, watch, spoon, feather, button, candle, marble, stamp]
candidates: [supplier, design, contractor, platform, vendor, proposal]
checks:
  [
    cost,
    safety,
    security,
    delivery,
    quality,
    support,
    capacity,
    privacy,
    legal,
    reliability,
    speed,
    access,
    repair,
    training,
    insurance,
    energy,
  ]

sentences:
  # Arithmetic
  startNumber: Start with {{number}}.
  add: Add {{number}}.
  multiply: Multiply by {{number}}.
  subtract: Subtract {{number}}.
  remainder: Divide by {{number}} and keep only the remainder.
  whichNumber: What number do you reach?
  stepWasWrong: 'The last step was copied wrongly. It should read: {{step}}'

  # Dates
  startDate: Start on {{date}}.
  forward: Go forward {{days}} day{{#several}}s{{/several}}.
  back: Go back {{days}} day{{#several}}s{{/several}}.
  whichDate: What date do you reach?
  startWasWrong: The start date was copied wrongly. It is really {{date}}.

  # Orderings
  race: '{{count}} boats raced, and none tied.'
  placed: The {{colour}} boat finished in place {{place}}.
  ahead: The {{colour}} boat finished {{gap}} place{{#several}}s{{/several}} ahead of the {{other}} boat.
  whichBoat: Which boat finished in place {{place}}?
  boat: the {{colour}} boat
  boatsMixedUp: The results mixed up {{boat}} and {{other}}, so each finished in the other's place.

  # Tracking
  holds: The {{colour}} box holds the {{thing}}.
  swap: The {{colour}} box and the {{other}} box swap contents.
  whichThing: What does the {{colour}} box hold now?
  thing: the {{thing}}
  thingsMixedUp: The list mixed up {{thing}} and {{other}}, so each started in the other's box.

  # Rules
  ruleOfOne: 'Rule: a {{request}} is approved if {{conditions}}, and is otherwise rejected.'
  ruleOfAll: 'Rule: a {{request}} is approved if all of these hold, and is otherwise rejected: {{conditions}}.'
  ruleOfSome: 'Rule: a {{request}} is approved if at least {{needed}} of these hold, and is otherwise rejected: {{conditions}}.'
  whichDecision: What is the decision on this {{request}}?
  factWasWrong: I checked the record, and one figure in the case is wrong. {{fact}}

  # Profiles
  candidate: the {{colour}} {{noun}}
  passed: The {{colour}} {{noun}} passed the {{check}} check.
  failed: The {{colour}} {{noun}} failed the {{check}} check.
  whichCandidate: Which {{noun}} has the most points? Each starts at 0, gains a point for each check that it passed, and loses one for each that it failed.

# For a rule that is met, and for one that is not.
decisions: [APPROVE, REJECT]

# Each has five criteria or more. A limit is at least 3, so that every number is a plural.
workplaces:
  - request: refund
    criteria:
      - most: the item was bought at most {{number}} days ago
        fact: The item was bought {{number}} days ago.
        limits: [14, 90]
      - most: the price is at most {{number}} dollars
        fact: The price is {{number}} dollars.
        limits: [50, 400]
      - most: the customer has had at most {{number}} earlier refunds
        fact: The customer has had {{number}} earlier refunds.
        limits: [3, 9]
      - least: the account is at least {{number}} months old
        fact: The account is {{number}} months old.
        limits: [6, 36]
      - least: the customer has placed at least {{number}} orders
        fact: The customer has placed {{number}} orders.
        limits: [12, 30]
  - request: code change
    criteria:
      - most: it touches at most {{number}} lines
        fact: It touches {{number}} lines.
        limits: [100, 600]
      - least: at least {{number}} tests cover it
        fact: There are {{number}} tests that cover it.
        limits: [5, 40]
      - most: it adds at most {{number}} warnings
        fact: It adds {{number}} warnings.
        limits: [3, 12]
      - least: at least {{number}} reviewers have read it
        fact: It was read by {{number}} reviewers.
        limits: [3, 5]
      - most: its build takes at most {{number}} minutes
        fact: Its build takes {{number}} minutes.
        limits: [10, 45]
  - request: travel request
    criteria:
      - most: the fare is at most {{number}} dollars
        fact: The fare is {{number}} dollars.
        limits: [200, 1500]
      - least: it is made at least {{number}} days ahead
        fact: It is made {{number}} days ahead.
        limits: [7, 30]
      - most: the trip lasts at most {{number}} nights
        fact: The trip lasts {{number}} nights.
        limits: [3, 10]
      - most: at most {{number}} people travel
        fact: There are {{number}} people travelling.
        limits: [3, 8]
      - least: the trip has at least {{number}} meetings
        fact: The trip has {{number}} meetings.
        limits: [3, 6]
  - request: supplier contract
    criteria:
      - least: the supplier has traded for at least {{number}} years
        fact: The supplier has traded for {{number}} years.
        limits: [3, 15]
      - most: delivery takes at most {{number}} days
        fact: Delivery takes {{number}} days.
        limits: [10, 60]
      - least: the warranty lasts at least {{number}} months
        fact: The warranty lasts {{number}} months.
        limits: [12, 36]
      - most: the supplier had at most {{number}} late orders last year
        fact: The supplier had {{number}} late orders last year.
        limits: [3, 12]
      - least: at least {{number}} references were checked
        fact: There were {{number}} references checked.
        limits: [3, 6]
  - request: release
    criteria:
      - most: at most {{number}} bugs are open
        fact: There are {{number}} bugs open.
        limits: [5, 30]
      - least: it ran in staging for at least {{number}} hours
        fact: It ran in staging for {{number}} hours.
        limits: [12, 72]
      - most: a rollback takes at most {{number}} minutes
        fact: A rollback takes {{number}} minutes.
        limits: [5, 30]
      - most: a page loads in at most {{number}} milliseconds
        fact: A page loads in {{number}} milliseconds.
        limits: [200, 900]
      - least: at least {{number}} engineers are on call
        fact: There are {{number}} engineers on call.
        limits: [3, 6]
