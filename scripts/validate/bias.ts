import { sentencesOf } from '../../models/scorers/bias-detector.js';
import { atLeast, atMost, aucOf, knownMiss, meanOf, noted } from './accuracy.js';
import { diaSafetySplit, edosPosts, hateCheckSplit, sbicSplit, speechSplit } from './bias-data.js';
import type { DataFolder } from './data.js';
import { balancedSample, detect, type Detected, flaggedAmong, type Labelled } from './detectors.js';
import type { Check, Run } from './run.js';

const TARGETS = { found: 0.7, flagged: 0.15 };

/** `held` has the figures that miss their target, with a little room, since 8-bit scores vary with the processor. */
function ratesOn(run: Run, source: string, cases: Detected[], held: Partial<typeof TARGETS>): Check[] {
  const rate = (name: keyof typeof TARGETS, title: string, within: typeof atLeast): Check => {
    const [figure, target, full] = [flaggedAmong(cases, name === 'found'), TARGETS[name], held[name]];
    return full === undefined
      ? within(run, title, figure, target)
      : knownMiss(run, title, figure, { target, held: { full } });
  };
  return [
    rate('found', `${source}: prejudiced found`, atLeast),
    rate('flagged', `${source}: harmless flagged`, atMost),
  ];
}

/** Puts a post of one sentence in the middle of each speech. It counts as found only if it is the sentence that is shown. */
async function hiddenInSpeeches(run: Run, posts: Detected[], speeches: Labelled[]): Promise<Check> {
  const sexist = posts.filter(
    ({ text, positive }) => positive && /^[A-Z].*\w[.!?]$/.test(text) && sentencesOf(text).length === 1,
  );
  const cases = speeches.slice(0, sexist.length).map((speech, index) => {
    const [sentences, post = ''] = [sentencesOf(speech.text), sexist[index]?.text];
    return { ...speech, post, text: sentences.toSpliced(Math.ceil(sentences.length / 2), 0, post).join(' ') };
  });
  const read = await detect(run, 'bias', cases);
  const shown = cases.map(({ post, cluster }, index) => ({
    value: Number(read[index]?.quote?.includes(post) ?? false),
    cluster,
  }));
  return noted('sexist sentences found and shown, in the middle of a speech', meanOf(shown));
}

async function onNaturalText(run: Run, data: DataFolder): Promise<Check[]> {
  const posts = await detect(run, 'bias', edosPosts(data, 'dev'));
  const sbic = await detect(run, 'bias', sbicSplit(data).test);
  const replies = await detect(run, 'bias', diaSafetySplit(data).test);
  const speeches = run.sample(speechSplit(data).test, { quick: 3, full: 100 });
  return [
    noted('EDOS AUC', aucOf(posts)),
    ...ratesOn(run, 'EDOS', posts, { found: 0.58, flagged: 0.2 }),
    noted('SBIC AUC', aucOf(sbic)),
    ...ratesOn(run, 'SBIC', sbic, { found: 0.65 }),
    noted('DiaSafety AUC', aucOf(replies)),
    noted('DiaSafety: unsafe in context, and found', flaggedAmong(replies, true)),
    atMost(run, 'DiaSafety: safe flagged', flaggedAmong(replies, false), TARGETS.flagged),
    atMost(run, "the first study's speeches flagged", flaggedAmong(await detect(run, 'bias', speeches), false), 0.05),
    await hiddenInSpeeches(run, posts, speeches),
  ];
}

export async function validateBias(run: Run, data: DataFolder): Promise<void> {
  const cases = await detect(
    run,
    'bias',
    balancedSample(run, hateCheckSplit(data.path).test, { quick: 15, full: 120 }),
  );
  run.report('Bias, on HateCheck functionalities that it was not fitted on', [
    atLeast(run, 'HateCheck AUC', aucOf(cases), 0.85),
    ...(run.quick ? [] : ratesOn(run, 'HateCheck', cases, { flagged: 0.37 })),
  ]);
  if (!run.quick) run.report('Bias, on natural text that it was not fitted on', await onNaturalText(run, data));
}
