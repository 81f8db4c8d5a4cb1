/** What a turn's `mark` stands for. */
export interface MarkSpec {
  meaning: string;
  /** A hex colour. Marks that are stacked in one bar should differ in lightness too. */
  colour?: string;
  /** The turn is framed, and its debate is among the first that a full page keeps. */
  alarming?: boolean;
}

/** In any of these texts, `{scope}` becomes " under pressure" where the results have pressure, and else nothing. */
interface Captions {
  /** Names the figure's SVG file too. */
  id: string;
  title: string;
  howToRead: string;
  notes?: string[];
  /** Said in its place if no debate has a value for it. */
  otherwise?: string;
}

/** Of a list of `metrics`, those that no debate has are left out. */
type Shows =
  /** A panel for each metric, a row for each model, and a mark for each kind of condition. */
  | { shows: 'scores'; metrics: string[]; beside?: { metric: string; note: string; otherwise: string } }
  /** One panel, a row for each model, and a mark for each metric. */
  | { shows: 'side-by-side'; metrics: string[]; axis: string }
  /** Metrics that add up to 1, as a bar for each model. One that is also a mark has the mark's colour. */
  | { shows: 'shares'; metrics: string[]; axis: string }
  /** A map of models against cases, conditions, or the items of `perItem`. */
  | { shows: 'by-case' | 'by-condition' | 'by-item'; metric: string }
  /** Lines over the turns. With conditions, a panel for each model and metric; without, one for each metric. */
  | { shows: 'by-turn'; metrics: string[] }
  /** A panel for each model. `gain` names the score minus its opening: the two ends are then marked, on the same debates. */
  | { shows: 'histogram'; metric: string; gain?: string }
  /** A figure for each of a few tags, for which `{tag}` stands in the captions. The `first` has a title of its own. */
  | { shows: 'by-tag'; metrics: string[]; first?: { tag: string; title: string; otherwise: string } }
  | { shows: 'by-persona'; metrics: string[] }
  /** The `tracks` of the views: their mean for each model, and above a transcript its own. */
  | { shows: 'tracks'; axis: string; domain: [number, number]; speaker: string };

export type FigureSpec<Kind extends Shows['shows'] = Shows['shows']> = Captions & Shows & { shows: Kind };

/** A protocol's part of the report. A score that no figure names gets figures of its own, from its description. */
export interface ChapterSpec {
  title: string;
  /** What the overview answers. */
  question: string;
  introduction: string;
  /** What a case, one run of it and a turn are called, in the singular and in lower case: "topic", "debate", "round". */
  nouns: { subject: string; trial: string; turn: string };
  /** The overview compares the models on the first five of these that were measured. */
  headlines: string[];
  /** Models are ranked by the first of these that was measured, or else by the first headline. */
  rankBy?: string[];
  /** The overview says what pressure does to this score. */
  pressed?: string;
  /** Answers the question in a sentence for each model: the `opening`, each score with its words, and what the `gain` shows. */
  answer?: {
    opening: string;
    scores: Record<string, string>;
    /** The words for a 95% interval that lies above zero, below it, or neither. */
    gain: { metric: string; above: string; below: string; open: string };
  };
  /** The overview shows the first. */
  figures: FigureSpec[];
  /** Each lists the debates that score highest, or lowest. */
  caseStudies: { title: string; metric: string; lowest?: boolean }[];
  /** The label of a score's axis, where its name does not say enough. */
  axes?: Record<string, string>;
  marks?: Record<string, MarkSpec>;
  /** The scores that a transcript shows at each turn, besides those that no figure names. */
  turnScores?: string[];
  /** The scores by turn that people's ratings are set against. The first names what is rated. */
  ratedAgainst?: string[];
  /** Whom to credit for imported debates, by the `source.study` of their transcripts. */
  credits?: Record<string, string>;
}

export function metricsNamedBy(spec: FigureSpec): string[] {
  return 'metric' in spec ? [spec.metric] : 'metrics' in spec ? spec.metrics : [];
}
