// What each kind of run returns. `--json` prints exactly this; docs/methods.md defines every figure.
import type { Ablation, Metric, PatchSites } from './circuits'
import type { DeviceName } from './devices'
import type { ModelInfo, Token } from './models'
import type { PromptNotes } from './prompts'
import type { RandomFamily, TransportInfo } from './transports'

/** A figure with its 95% interval. A single unit has no interval. */
export interface Estimate {
  value: number
  low: number | null
  high: number | null
}

export interface Contrast extends Estimate {
  p: number
}

export type Interval = [low: number, high: number]

/** Something that a reader must know before trusting a result. */
export interface Flag {
  code: string
  message: string
}

/** What was resampled for the intervals. */
export interface Resampling {
  unit: 'templates' | 'prompts'
  count: number
}

export interface RunContext {
  model: ModelInfo
  /** The device that really ran it. */
  device: DeviceName
  /** Whether BOS was really prepended. A model may have none. */
  bos: boolean
}

interface Findings {
  /** What the result shows and what it does not, in plain words. */
  sentence: string
  flags: Flag[]
}

export type LaneKind = 'logit' | 'jacobian' | 'tuned' | 'random-j'

export interface LensCell {
  top: (Token & { score: number; prob: number })[]
  /** One for each tracked probe: the best of its spellings in this cell. */
  tracked: (Token & { rank: number; score: number; prob: number })[]
}

export interface LensLane {
  name: string
  kind: LaneKind
  /** The fitted map, or the one that a Random-J lane was drawn from. */
  transport?: TransportInfo
  family?: RandomFamily
  layers: { layer: number; positions: LensCell[] }[]
}

export interface LensResult extends Findings {
  tokens: Token[]
  /** The probes behind each cell's `tracked`, in order. */
  probes: string[]
  lanes: LensLane[]
}

export interface FitResult extends Findings {
  sequences: number
  skipped: number
  resumedFrom: number
  transport: TransportInfo
}

export type Verdict = 'adds' | 'comparable' | 'worse' | 'not-shown'

export interface RankedLane {
  name: string
  kind: LaneKind
  gain: Estimate
  prompts: { rank: number; controlRank: number }[]
}

export interface RandomLane {
  name: string
  kind: 'random-j'
  family: RandomFamily
  gain: Estimate
  /** Each draw's gain. */
  draws: number[]
}

export interface Judgement {
  contrast: Contrast
  shiftedContrast: Contrast
  /** How many of its draws the fitted lane's gain strictly exceeds. A place, not a p-value. */
  drawsBeaten: number
  verdict: Verdict
  sentence: string
}

export interface FittedLane extends RankedLane, Judgement {
  transport: TransportInfo
  random: RandomLane
}

/** The judgement at the top is the first fitted lane's. */
export interface CompareResult extends Findings, Judgement {
  /** The logit lane, each fitted lane, then the first one's Random-J lane. */
  lanes: (RankedLane | FittedLane | RandomLane)[]
  /** The model's own output, for reference. */
  output: Pick<RankedLane, 'gain' | 'prompts'>
  /** The rows behind each lane's `prompts`. `controlRow` is null where a row has its own control. */
  rows: { row: number; controlRow: number | null }[]
  layers: number[]
  margin: number
  resampling: Resampling
  prespecified: boolean
  notes: PromptNotes
}

export interface PatchResult extends Findings {
  sites: PatchSites
  metric: Metric
  promptCount: number
  cleanLogitDiff: number
  corruptLogitDiff: number
  /** The chosen metric in the two runs. */
  cleanMetric: number
  corruptMetric: number
  /** A name for each column: a head, the MLP, or a position. */
  columns: string[]
  /** `[layer][column]`. Null where the two runs do not differ. */
  recovery: (number | null)[][]
  intervals: (Interval | null)[][]
  resampling: Resampling
  notes: PromptNotes
}

export type Reading = 'misses the main path' | 'partial' | 'most of the margin' | 'reproduces it' | 'overshoots'

/** A ratio whose denominator is zero is null. */
export interface ScoredCircuit {
  name: string
  role: 'listed' | 'empty' | 'random'
  /** For a random circuit, the listed one whose size and labels it has. */
  matches?: string
  nodes: string[]
  keepMlps: boolean
  size: number
  logitDiff: number
  recovery: number | null
  interval: Interval | null
  unstable: boolean
  gap: number | null
  normalizedRecovery: number | null
  patchedRecovery: number | null
  centredRecovery: number | null
  centredAnswerRecovery: number | null
  biasFreeRecovery: number | null
  kl: number
  topAgreement: number
  probDiff: number
  reading: Reading | null
}

export interface RecoverResult extends Findings {
  ablation: Ablation
  promptCount: number
  fullLogitDiff: number
  fullProbDiff: number
  /** In leaderboard order. */
  circuits: ScoredCircuit[]
  resampling: Resampling
  notes: PromptNotes
}

export interface Results {
  lens: LensResult
  fit: FitResult
  compare: CompareResult
  patch: PatchResult
  recover: RecoverResult
}

export type ResultOf<Kind extends keyof Results> = Results[Kind] & RunContext
