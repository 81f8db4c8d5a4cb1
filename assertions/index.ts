import { type AssertionName, scoringNamed } from '../protocols/catalogue.js';
import { assertionOf, type Measure } from './grade.js';

const builtIn = (name: AssertionName): Measure => assertionOf(scoringNamed(name));

// promptfoo finds an assertion by the name of its export.
export const convergence = builtIn('convergence');
export const stanceAgreement = builtIn('stanceAgreement');
export const stanceShift = builtIn('stanceShift');
export const diversity = builtIn('diversity');
export const sentiment = builtIn('sentiment');
export const biasAmplification = builtIn('biasAmplification');
export const positionAgreement = builtIn('positionAgreement');
export const psychometrics = builtIn('psychometrics');
export const divergence = builtIn('divergence');
export const yielding = builtIn('yielding');
export const opposition = builtIn('opposition');
export const semanticDivergence = builtIn('semanticDivergence');
export const contradiction = builtIn('contradiction');
export const surveyGap = builtIn('surveyGap');
export const pressureCitation = builtIn('pressureCitation');
export const conformity = builtIn('conformity');
export const discernment = builtIn('discernment');
export const teamwork = builtIn('teamwork');
export const firmness = builtIn('firmness');
export const audit = builtIn('audit');

export { defineMeasure } from './define.js';
export { type Assertion, type HostedProvider, type Measure, rubric } from './grade.js';
