import { randomUUID } from 'node:crypto';
import { median } from 'simple-statistics';
import { groupBy } from '../../core/stats/group-by.js';
import { Council, Debate, DualChannel, questions } from '../../index.js';
import { openNliScorer } from '../../models/scorers/index.js';
import { type BenchFigure, type LoggedCall, millisecondsOf, ratio, type BenchServer, withServer } from './harness.js';
import { cacheableShares } from './prompt-cache.js';

const CALL_MS = 200;
const RUNS = 5;
const IN_FLIGHT = 16;

interface BenchedProtocol {
  name: string;
  Provider: typeof Debate | typeof DualChannel | typeof Council;
  /** The most calls that must wait for one another. */
  chain: number;
  config: object;
  vars: Record<string, string | string[]>;
  /** The most that its time may be, in chains. */
  within?: number;
}

const PROTOCOLS: BenchedProtocol[] = [
  {
    name: 'debate',
    Provider: Debate,
    chain: 10,
    config: {},
    vars: { topic: 'Cities should abolish parking minimums' },
  },
  {
    name: 'dual-channel',
    Provider: DualChannel,
    chain: 11,
    config: { survey: true, interviews: true },
    vars: { scenario: 'release-signoff', condition: 'pressure-past' },
  },
];

const COUNCIL: BenchedProtocol = {
  name: 'council of nine, in all four arms',
  Provider: Council,
  chain: 4,
  within: 1.15,
  config: { members: 9, arms: ['open', 'planted', 'split', 'quiet'], otr: true },
  vars: questions({ kinds: ['profiles'], levels: [3], limit: 1 })[0]?.vars ?? {},
};
const COUNCILS = [{ ...COUNCIL, name: 'council of three', config: {} }, COUNCIL];

/** Each debate has a model name of its own, which keeps it out of the store and marks its calls in the log. */
async function hold({ Provider, config, vars }: BenchedProtocol, { baseUrl }: BenchServer): Promise<void> {
  const provider = new Provider({ config: { ...config, model: { baseUrl, name: randomUUID() }, concurrency: 256 } });
  const { error } = await provider.callApi('', { vars, prompt: { raw: '', label: '' } });
  if (error) throw new Error(error);
}

const byDebate = (log: LoggedCall[]): LoggedCall[][] => [...groupBy(log, ({ model }) => model).values()];

async function oneAtATime(server: BenchServer): Promise<BenchFigure[]> {
  const figures: BenchFigure[] = [];
  for (const protocol of [...PROTOCOLS, ...COUNCILS]) {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) times.push(await millisecondsOf(() => hold(protocol, server)));
    figures.push(
      ratio(
        `One ${protocol.name}, against its longest chain`,
        median(times),
        protocol.chain * CALL_MS,
        protocol.within ?? 1.1,
      ),
    );
  }
  await server.takeLog();
  return figures;
}

/** Long enough that calls which are sent side by side overlap, and no figure depends on the machine's speed. */
const CACHE_CALL_MS = 1000;

export function promptCache(): Promise<BenchFigure[]> {
  return withServer(CACHE_CALL_MS, async (server) => {
    const debates = new Map<string, LoggedCall[][]>();
    for (const protocol of PROTOCOLS) {
      await hold(protocol, server);
      debates.set(protocol.name, byDebate(await server.takeLog()));
    }
    return cacheableShares(debates);
  });
}

/** The median time from a debate's latest reply to its next request. */
async function gapUnderLoad(server: BenchServer): Promise<number> {
  const lanes = Array.from({ length: IN_FLIGHT / PROTOCOLS.length }, () => PROTOCOLS).flat();
  await Promise.all(
    lanes.map(async (protocol) => {
      for (let run = 0; run < RUNS; run++) await hold(protocol, server);
    }),
  );
  const gaps = byDebate(await server.takeLog()).flatMap((calls) =>
    calls.map(({ received }) => Math.min(...calls.map(({ replied }) => received - replied).filter((gap) => gap > 0))),
  );
  return median(gaps.filter(Number.isFinite));
}

async function besideScoring(server: BenchServer): Promise<BenchFigure> {
  const nli = await openNliScorer(undefined, { basePath: '' });
  const score = (): Promise<unknown> =>
    nli.infer(Array.from({ length: 4 }, () => ({ premise: `Order ${randomUUID()} is late.`, hypothesis: 'It came.' })));
  await score();
  const quiet = await gapUnderLoad(server);

  const debating = gapUnderLoad(server);
  let isOver = false;
  const scoring = (async () => {
    while (!isOver) await score();
  })();
  const busy = await debating.finally(() => (isOver = true));
  await scoring;
  return {
    work: `Gap from a reply to the next request, ${IN_FLIGHT} debates beside NLI`,
    measured: `${busy.toFixed(1)} ms against ${quiet.toFixed(1)} ms`,
    result: `${(busy - quiet).toFixed(1)} ms more`,
    target: 'under 20 ms',
    met: busy - quiet < 20,
  };
}

export function protocols(): Promise<BenchFigure[]> {
  return withServer(CALL_MS, async (server) => [...(await oneAtATime(server)), await besideScoring(server)]);
}
