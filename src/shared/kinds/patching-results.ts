import type { Direction, Metric, PatchPlaces, PatchSites } from '../circuits'
import type { Token } from '../models'
import type { PromptNotes } from '../prompts'
import type { Estimate, Findings, Interval, Resampling } from './common'

/** Whether the model solves the task. */
export interface TaskCheck {
  /** The logit difference on the clean prompts. */
  margin: Estimate
  /** The share of clean prompts on which it is above zero. */
  accuracy: Estimate
  /** The margin's interval is above zero, and the accuracy above a half. */
  solved: boolean
}

/** What every run on a whole prompt set gives. */
export interface TaskFindings extends Findings {
  promptCount: number
  task: TaskCheck
  resampling: Resampling
  notes: PromptNotes
}

export interface CheckResult extends TaskFindings {
  corruptMargin: Estimate
  probDiff: Estimate
  corruptProbDiff: Estimate
  /** The share of clean prompts whose top token, in the whole vocabulary, is an answer. */
  topIsAnswer: number
  templates: { name: string; count: number; margin: number; corruptMargin: number; accuracy: number }[]
}

/** What a column of the grid patches. Columns go place by place, and within a place head by head. */
export interface PatchColumn {
  /** Null for a site that has no heads. */
  head: number | null
  /** Its position or label as shown, such as `10 S2` or `end`. Null for all positions at once. */
  place: string | null
  /** The label that every prompt gives this place, if there is one. A circuit's node can be kept there. */
  label: string | null
}

/** A cell's single prompts: each one's effect over the whole set's difference, so that their mean is the cell. */
export interface Spread {
  /** The least, the three quartiles and the most. */
  quantiles: [number, number, number, number, number]
  leastRow: number
  mostRow: number
}

/** It is also `Progress.partial` during a sweep: each cell over the prompts so far, or null if it has had none. */
export interface PatchGrid {
  sites: PatchSites
  by: PatchPlaces
  /** A name for each column: a head, the MLP, a position, or a head at a position. */
  columns: string[]
  columnSites: PatchColumn[]
  /** `[layer][column]`: the share of the way to the other run. Null where the two runs do not differ. */
  recovery: (number | null)[][]
}

export interface PatchResult extends TaskFindings, PatchGrid {
  direction: Direction
  metric: Metric
  /** Where the paths end, in path patching. */
  to: string[] | null
  cleanLogitDiff: number
  corruptLogitDiff: number
  /** The chosen metric in the two runs. */
  cleanMetric: number
  corruptMetric: number
  intervals: (Interval | null)[][]
  spreads: (Spread | null)[][]
}

export interface AttentionMap {
  tokens: Token[]
  /** `[query][key]`. Each row sums to 1. */
  pattern: number[][]
}

export interface AttentionResult extends Findings {
  layer: number
  head: number
  row: number
  /** Label → index into the tokens. */
  positions: Record<string, number>
  clean: AttentionMap
  corrupt: AttentionMap
}

/** Each part is in logits, on the clean prompts. The embedding, the layers and the bias sum to `logitDiff`. */
export interface AttributeResult extends TaskFindings {
  /** Before any softcap. */
  logitDiff: number
  embedding: Estimate
  /** `attention` is the sum of the layer's heads. */
  layers: { heads: Estimate[]; attention: Estimate; mlp: Estimate }[]
  /** The value and output biases of attention, the final norm's bias, and the head's. */
  bias: Estimate
}
