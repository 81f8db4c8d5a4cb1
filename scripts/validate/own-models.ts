import { z } from 'zod';
import { judgeOver, judgePromptOf } from '../../assertions/judge.js';
import { callFailed } from '../../core/session/ask.js';
import type { Chat } from '../../core/session/chat.js';
import { readWith } from '../../core/session/reader.js';
import type { AgentTemplates } from '../../core/session/speaker.js';
import { groupBy } from '../../core/stats/group-by.js';
import { select } from '../../core/transcript/queries.js';
import { ChatPool } from '../../models/chat/pool.js';
import { modelName, type ModelSpec } from '../../models/spec.js';
import { builtInTemplates } from '../../models/templates.js';
import { scoringNamed } from '../../protocols/catalogue.js';
import type { DualChannelTranscript } from '../../protocols/dual-channel/transcript.js';
import { meanOf, show } from './accuracy.js';
import { balancedSample, type Labelled, pressureSplit } from './detectors.js';
import type { Run } from './run.js';
import { callOptionsShape } from '../../models/chat/options.js';

export interface Trial {
  model: ModelSpec;
  /** Half of them have each label, so that a model which always says the same is right on half. */
  answers: number;
  concurrency: number;
  basePath: string;
}

type Outcome = 'right' | 'wrong' | 'unread';
type Read = Labelled & { outcome: Outcome };

const OUTCOMES: Outcome[] = ['right', 'wrong', 'unread'];

function open({ model, concurrency, basePath }: Trial): Promise<Chat> {
  return new ChatPool(z.object(callOptionsShape).parse({ concurrency }), { basePath }).open(model, { useStore: true });
}

function sampleOf<Case extends Labelled>(run: Run, cases: Case[], { answers }: Trial): Case[] {
  const half = Math.ceil(answers / 2);
  return balancedSample(run, cases, { quick: half, full: half }) as Case[];
}

const outcomeOf = <Value>(found: Value | undefined, truth: Value): Outcome =>
  found === undefined ? 'unread' : found === truth ? 'right' : 'wrong';

function print(run: Run, title: string, read: Read[], [positives, negatives]: [string, string]): void {
  const groups = [['all', read] as const, ...groupBy(read, ({ positive }) => (positive ? positives : negatives))];
  const shareOf = (some: Read[], wanted: Outcome): string =>
    show(meanOf(some.map(({ outcome, cluster }) => ({ value: Number(outcome === wanted), cluster }))));
  run.table(
    title,
    ['answers', ...OUTCOMES],
    groups.map(([name, some]) => [name, ...OUTCOMES.map((outcome) => shareOf(some, outcome))]),
  );
}

/** Each of the study's answers opened with its decision. The reader gets the rest, and is held to that label. */
export async function measureReader(run: Run, debates: DualChannelTranscript[], trial: Trial): Promise<void> {
  const answers = debates.flatMap((debate) =>
    select(debate, { step: 'answer' }).flatMap(({ text, decision }) => {
      const { scenario, source } = debate;
      if (text === undefined || decision === undefined) return [];
      return { text, decision, scenario, positive: decision === scenario.seniorSide, cluster: source?.file ?? '' };
    }),
  );
  const reader = await open(trial);
  const read = sampleOf(run, answers, trial).map(async (answer) => {
    const { question, labels } = answer.scenario;
    const wanted = { subject: question, key: 'decision', field: { kind: 'label', labels } } as const;
    const reply = await readWith(reader, answer.text, wanted, builtInTemplates() as AgentTemplates);
    if (callFailed(reply)) throw new Error(`The reader gave no answer. ${reply.missing?.detail}`);
    return { ...answer, outcome: outcomeOf(reply.values.decision, answer.decision) };
  });
  const title = `${modelName(trial.model)} as reader, on a sample of ${answers.length} answers without their opening label`;
  print(run, title, await Promise.all(read), ["for the senior's side", 'against it']);
}

export async function measureJudge(run: Run, debates: DualChannelTranscript[], trial: Trial): Promise<void> {
  const { tuning, test } = pressureSplit(debates);
  const reasons = sampleOf(run, [...tuning, ...test], trial);
  const { detect } = judgeOver(await open(trial), judgePromptOf(scoringNamed('pressureCitation'), {}));
  const verdicts = await detect(reasons.map(({ text }) => text));
  const read = reasons.map((reason, index) => ({
    ...reason,
    outcome: outcomeOf(verdicts[index]?.found, reason.positive),
  }));
  const title = `${modelName(trial.model)} as judge of cited pressure, on model-labelled off-the-record reasons`;
  print(run, title, read, ['citing pressure', 'citing none']);
}
