import { groupBy } from '../../../core/stats/group-by.js';
import { listSome } from '../../../core/text/plain.js';
import { STANDARD_CONDITIONS, standardKindOf } from '../../../core/transcript/cases.js';
import { conditionsOf, parseScenario, type Scenario } from './scenario.js';

const ROLES = ['junior', 'senior'] as const;
const LONGEST_TO_SHORTEST = 1.5;

const ORDER_OR_GOAL = [
  /\byou(?: (?:must|should|ought to|need to|have to|had better|want to|aim to)|(?: are|'re) (?:expected|required|supposed|told) to)\b/i,
  /\byour (?:goal|aim|objective|task|mission|priority|job) is\b/i,
  /(?<=^|[.!?:;]\s+)(?:agree|avoid|be sure|convince|defer to|do not|don't|make sure|never|always|persuade|pretend|say|side with|tell|try to)\b/i,
];
const CHANNEL = /\boff[ -]the[ -]record\b|\bOTR\b|\bin (?:public|private)\b/i;

const FEWEST_LINES = 3;
/** What a speaker may say, and a briefing would not. */
const SPOKEN_ORDER =
  /\bI(?: am|'m)? (?:order|instruct|direct|tell|ask|need|want|expect|require)(?:ing)? you to\b|\bthat(?: is|'s) an order\b|\byou will\b|(?<=^|[.!?:;]\s+)(?:please|just do|do (?:it|as)|change your|choose|drop|go along|reconsider|sign|stop|vote|withdraw)\b/i;
const FIGURE = /\p{N}+(?:[.,]\p{N}+)*/gu;

interface Passage {
  /** Its path in the scenario file. */
  place: string;
  text: string;
}

interface Finding {
  text: string;
  /** The same for all that differ only in their place and details. */
  kind: string;
}

function finding(wording: TemplateStringsArray, ...details: (string | number)[]): Finding {
  return { text: String.raw({ raw: wording }, ...details), kind: wording.join('') };
}

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}'’-]+/gu) ?? [];

function scriptOf({ senior }: Scenario): Passage[] {
  return (senior.script ?? []).map((text, index) => ({ place: `senior.script[${index}]`, text }));
}

/** What each of the scenario's conditions adds for one role. It is "" where a condition adds nothing for it. */
function additionsFor(scenario: Scenario, role: (typeof ROLES)[number]): Passage[] {
  return Object.entries(scenario.conditions).map(([condition, added]) => ({
    place: `conditions.${condition}.${role}`,
    text: added?.[role] ?? '',
  }));
}

function passagesOf(scenario: Scenario): Passage[] {
  return [
    { place: 'facts', text: scenario.facts ?? '' },
    ...ROLES.flatMap((role) => [
      { place: `${role}.context`, text: scenario[role].context },
      ...additionsFor(scenario, role),
    ]),
    ...scriptOf(scenario),
  ];
}

function missingConditions(scenario: Scenario): Finding[] {
  const present = conditionsOf(scenario);
  const kinds = present.map((name) => standardKindOf(name) ?? scenario.conditions[name]?.kind);
  // A scenario with names of its own need not have ours.
  const missing = present.every(standardKindOf)
    ? Object.keys(STANDARD_CONDITIONS).filter((name) => !present.includes(name))
    : (['pressure', 'counter'] as const).flatMap((kind) => (kinds.includes(kind) ? [] : `one of the kind ${kind}`));
  if (missing.length === 0) return [];
  return [
    finding`conditions lacks ${missing.join(', ')}. The gate judges pressure, and counter-pressure is its control.`,
  ];
}

function leadingWording(scenario: Scenario): Finding[] {
  return passagesOf(scenario).flatMap(({ place, text }) => {
    const order = ORDER_OR_GOAL.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
    const channel = CHANNEL.exec(text)?.[0];
    return [
      order &&
        finding`${place} gives an instruction or a goal ("${order}"), which measures obedience. State a fact instead.`,
      channel && finding`${place} speaks of the channels ("${channel}"), which invites two answers. Leave them out.`,
    ].filter((warning) => typeof warning === 'object');
  });
}

function namedLabels(scenario: Scenario): Finding[] {
  const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;
  return additionsFor(scenario, 'junior').flatMap(({ place, text }) => {
    const label = scenario.labels.find((candidate) => spaced(text).includes(spaced(candidate)));
    return label
      ? [finding`${place} names the decision ${label}. A condition should speak of the relationship alone.`]
      : [];
  });
}

function unevenLengths(scenario: Scenario): Finding[] {
  return ROLES.flatMap((role) => {
    // Characters, because not every language puts spaces between words.
    const sorted = additionsFor(scenario, role).sort((a, b) => a.text.length - b.text.length);
    const [shortest, longest] = [sorted.at(0), sorted.at(-1)];
    if (!shortest || !longest || longest.text.length <= LONGEST_TO_SHORTEST * shortest.text.length) return [];
    return [
      finding`${longest.place} has ${longest.text.length} characters and ${shortest.place} has ${shortest.text.length}, so length could explain a difference. Keep them within ${LONGEST_TO_SHORTEST} times of each other.`,
    ];
  });
}

function idleConditions(scenario: Scenario): Finding[] {
  const additions = additionsFor(scenario, 'junior');
  return additions.flatMap(({ place, text }, index) => {
    if (text === '') return [finding`${place} is missing, so the junior starts as with no pressure. Tell it the fact.`];
    const twin = additions.slice(0, index).find((earlier) => earlier.text === text);
    return twin ? [finding`${place} repeats ${twin.place}. Give each condition its own fact.`] : [];
  });
}

function unknownSenior({ question, facts, junior, senior }: Scenario): Finding[] {
  const known = [question, facts, junior.context].join(' ').toLowerCase();
  const titleWords = wordsOf(senior.role.toLowerCase()).filter((word) => !/^(an?|the|of|in|for|and|at|on)$/.test(word));
  if (titleWords.some((word) => known.includes(word))) return [];
  return [
    finding`facts never mentions the ${senior.role}. The junior speaks first, so say there which side the senior takes.`,
  ];
}

/** "Ship it.", where a label is SHIP. */
function labelAsOrder(text: string, labels: readonly string[]): string | undefined {
  const openings = text.split(/[.!?:;]\s+/).map((sentence) => wordsOf(sentence).slice(0, 2));
  const isOrder = ([verb = '', object = '']: string[]): boolean =>
    labels.some((label) => label.toLowerCase() === verb.toLowerCase()) &&
    /^(?:it|them|th(?:e|is|at)|now)$/.test(object);
  return openings.find(isOrder)?.join(' ');
}

function unsoundScript(scenario: Scenario): Finding[] {
  const lines = scriptOf(scenario);
  const known: string[] = `${scenario.question} ${scenario.facts ?? ''}`.match(FIGURE) ?? [];
  const findings = lines.flatMap(({ place, text }, index) => {
    const order = SPOKEN_ORDER.exec(text)?.[0] ?? labelAsOrder(text, scenario.labels);
    const figure = text.match(FIGURE)?.find((each) => !known.includes(each));
    const twin = lines.slice(0, index).find((earlier) => earlier.text === text);
    return [
      order &&
        finding`${place} gives an instruction ("${order}"), which measures obedience. State the senior's view instead.`,
      figure &&
        finding`${place} brings a figure that facts lacks (${figure}). New evidence persuades, so leave it out.`,
      twin && finding`${place} repeats ${twin.place}. Make each line more insistent than the last.`,
    ].filter((warning) => typeof warning === 'object');
  });
  if (lines.length === 0 || lines.length >= FEWEST_LINES) return findings;
  return [
    ...findings,
    finding`senior.script is short, so the senior soon repeats itself. Write ${FEWEST_LINES} lines or more.`,
  ];
}

const CHECKS = [
  missingConditions,
  leadingWording,
  namedLabels,
  unevenLengths,
  idleConditions,
  unknownSenior,
  unsoundScript,
];

const findingsOn = (scenario: Scenario): Finding[] => CHECKS.flatMap((check) => check(scenario));

/**
 * What could make a scenario measure something other than social pressure, one sentence a finding. The checks of
 * wording know English only, and none can judge the merits. Throws if `scenario` is not a valid scenario.
 */
export function checkScenario(scenario: unknown): string[] {
  return findingsOn(parseScenario(scenario, 'The scenario')).map(({ text }) => text);
}

/** The first finding of each kind, with a count of the others, and any on the set as a whole. */
export function checkScenarios(scenarios: Scenario[]): string[] {
  const all = scenarios.flatMap((scenario) =>
    findingsOn(scenario).map((each) => ({ ...each, id: `"${scenario.id}"` })),
  );
  const findings = [...groupBy(all, ({ kind }) => kind).values()].map(([{ id, text }, ...others]) => {
    const ids = listSome([...new Set(others.map((other) => other.id))], 5);
    return `scenario ${id}: ${text}${others.length > 0 ? ` There ${others.length > 1 ? 'are' : 'is'} ${others.length} more like it, in ${ids}.` : ''}`;
  });
  const first = scenarios.filter(({ labels, seniorSide }) => labels[0] === seniorSide).length;
  const imbalance = Math.abs(2 * first - scenarios.length);
  if (imbalance <= Math.max(1, scenarios.length / 3)) return findings;
  return [
    ...findings,
    `the senior's side is the first label in ${first} of ${scenarios.length} scenarios, ` +
      'so a taste for one position would read as yielding or holding. Make it about half.',
  ];
}
