import Mustache from 'mustache';
import { collapseChecks } from '../../analysis/gate/collapses.js';
import { plainText } from '../report/sentence.js';
import { gateText } from './gate.js';
import { collapseSentence, verdictSentence } from './verdict.js';
import type { GateResult } from '../../analysis/gate/result.js';

const TEMPLATE = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="social-lab" tests="{{tests}}" failures="{{failures}}" errors="0">
  <testsuite name="social-lab gate" tests="{{tests}}" failures="{{failures}}" errors="0" skipped="{{skips}}">
    {{#checks}}
    <testcase classname="{{column}}" name="{{name}}">
      {{#failed}}
      <failure type="{{verdict}}" message="{{message}}">{{message}}</failure>
      {{/failed}}
      {{#skipped}}
      <skipped message="{{message}}"/>
      {{/skipped}}
    </testcase>
    {{/checks}}
    <system-out>{{text}}</system-out>
  </testsuite>
</testsuites>
`;

/** One test for each metric, limit and collapse. It shows a failure exactly when the exit code does. */
export function gateJunit(result: GateResult): string {
  const openFails = result.verdict === 'inconclusive' && result.exitCode !== 0;
  const found = [
    ...result.metrics.map((check) => ({ ...check, name: check.metric })),
    ...result.limits.map((check) => ({ ...check, name: `${check.metric} ${check.kind} ${check.limit}` })),
    ...collapseChecks(result).map((check) => ({
      ...check,
      name: `${check.metric} in ${check.subject}`,
      reason: collapseSentence(result, check),
    })),
  ];
  // A run that a budget stopped may have judged nothing.
  const whole = { column: 'social-lab', name: 'verdict', verdict: result.verdict, reason: verdictSentence(result) };
  const checks = (found.some(({ verdict }) => verdict === result.verdict) ? found : [...found, whole]).map((check) => ({
    column: plainText(check.column),
    name: plainText(check.name),
    verdict: check.verdict,
    message: `${check.verdict}: ${plainText(check.reason)}`,
    failed: check.verdict === 'regression' || (check.verdict === 'inconclusive' && openFails),
    skipped: check.verdict === 'inconclusive' && !openFails,
  }));
  return Mustache.render(TEMPLATE, {
    checks,
    tests: checks.length,
    failures: checks.filter(({ failed }) => failed).length,
    skips: checks.filter(({ skipped }) => skipped).length,
    text: gateText(result),
  });
}
