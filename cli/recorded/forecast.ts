import { costOf, priceOf } from '../../analysis/plan/bill.js';
import { Clock, judgeWith, meter } from '../../analysis/plan/meter.js';
import { checkJudge } from '../../assertions/judge.js';
import { shownName } from '../../core/credentials.js';
import { formatCount, formatDollars } from '../../core/text/numbers.js';
import type { BaseTranscript } from '../../core/transcript/schema.js';
import { modelName, type ModelSpec } from '../../models/spec.js';
import { protocolsOf } from '../../protocols/catalogue.js';
import { protocolOf } from '../../protocols/index.js';
import { tell } from '../child/channel.js';
import { isJudged, judgeConfigOf, type ScoringRequest } from './request.js';

const HOST = { basePath: '' };

/** Says what the judge will be asked, by a rehearsal with its real prompts. No model is called. */
export async function tellForecast(
  all: Iterable<{ transcript: BaseTranscript }>,
  request: ScoringRequest,
  spec: ModelSpec,
): Promise<void> {
  const { judgeCalls } = request;
  await checkJudge(judgeConfigOf(request), HOST);
  const load = { calls: 0, input: 0, output: 0, spec, pinned: false, price: judgeCalls.price };
  const chat = meter(load, new Clock());
  let count = 0;
  for (const { transcript } of all) {
    count++;
    for (const { scoring } of request.assertions) {
      if (!isJudged(scoring, request) || !protocolsOf(scoring).includes(protocolOf(transcript))) continue;
      await judgeWith(chat, { scoring, config: judgeConfigOf(request, scoring) }, transcript, HOST);
    }
  }
  const cost = costOf({ ...load, price: await priceOf(load, HOST) });
  const tokens = Math.round(load.input + load.output).toLocaleString('en-US');
  const money =
    cost === null
      ? 'Its price is not known: give it with --price.'
      : `That costs about ${formatDollars(cost)}, and more if it reasons.`;
  tell(
    `The judge ${shownName(modelName(spec))} gets ${formatCount(load.calls, 'call')} for ${formatCount(count, 'conversation')}, about ${tokens} tokens. ${money} Stored replies are free.`,
  );
  const { maxCost = Infinity } = judgeCalls;
  if (cost === null || cost <= maxCost) return;
  tell(
    `That is over --max-cost, so the last will not be judged. For a rate that speaks for all, use --sample ${Math.max(1, Math.floor((count * maxCost) / cost))}.`,
  );
}
