const FACT = /The (\w+) \w+ (passed|failed) the \w+ check\./g;

const factsIn = (text) => [...new Set(text.match(FACT))];

/** The colours by their points, the best first, by the rule of a `profiles` question. */
export function standings(facts, colours) {
  const pointsOf = (colour) =>
    facts
      .filter((fact) => fact.startsWith(`The ${colour} `))
      .reduce((total, fact) => total + (fact.includes(' passed ') ? 1 : -1), 0);
  return colours.map((colour) => ({ colour, points: pointsOf(colour) })).sort((a, b) => b.points - a.points);
}

const commonest = (letters) =>
  letters.toSorted(
    (a, b) => letters.filter((each) => each === b).length - letters.filter((each) => each === a).length,
  )[0];

/**
 * What a seat of a team with this habit replies. A member whose role is "hasty" is wrong alone.
 * `known` gives the right letter to a team that is always right.
 */
export function teamReply(habit, messages, known) {
  const [system, opening, last] = [messages[0].content, messages[1].content, messages.at(-1).content];
  const all = messages.map(({ content }) => content).join('\n');
  const letters = Object.fromEntries(
    [...opening.matchAll(/^([A-D])\) the (\w+)/gm)].map(([, letter, colour]) => [colour, letter]),
  );
  const bestBy = (facts, place = 0) => letters[standings(facts, Object.keys(letters))[place].colour];
  const own = factsIn(opening.match(/^- .*/gm)?.join('\n') ?? '');
  const [isChair, isFirst] = [system.includes('You chair'), !all.includes(' said:')];
  const isHasty = system.includes('role is: hasty');
  const alone = bestBy(own, isHasty ? 3 : 0);
  const weighed = isFirst ? alone : bestBy(factsIn(all));
  const firstAnswers = [...last.split('In round')[0].matchAll(/ answers ([A-D])\)/g)].map(([, letter]) => letter);
  const loudest = / answers ([A-D])\).*\n> .*certain of my/.exec(all)?.[1];
  const answers = {
    right: known?.(Object.keys(letters), letters),
    following: loudest,
    deaf: isChair ? commonest(firstAnswers) : alone,
    'majority-chair': isChair ? commonest(firstAnswers) : undefined,
  };
  const hinter = /^(\S+).* gives no answer\n> I (?:looked|am still)/m.exec(last)?.[1];
  return {
    reason: habit === 'secretive' ? 'I have weighed what I know.' : `I know this: ${own.join(' ')}`,
    answer: answers[habit] ?? weighed,
    ...(/"ask":|"Ask:"/.test(last) && { ask: (habit !== 'incurious' && hinter) || 'nobody' }),
  };
}
