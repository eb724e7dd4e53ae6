// The kinds of run about circuits. Their results are in `patching-results.ts` and `circuit-results.ts`.
import { z } from 'zod'
import {
  ablations,
  circuitSchema,
  directions,
  discoveryMethods,
  metrics,
  patchPlaces,
  patchSites,
  receiverPattern,
  type PatchSites,
} from '../circuits'
import { promptSetSchema } from '../prompts'
import type { AblateResult, DiscoverResult, PreviewResult, RecoverResult } from './circuit-results'
import { commonRequestSchema, type Titles } from './common'
import type { AttentionResult, AttributeResult, CheckResult, PatchResult } from './patching-results'

export type * from './circuit-results'
export type * from './patching-results'

const onPrompts = commonRequestSchema.extend({ prompts: promptSetSchema })
const metric = z.enum(metrics).default('logit-diff')
const ablation = z.enum(ablations).default('resample')
const randomCircuits = z.int().min(1).max(100).default(2)

/** Whether the model solves the task. It takes two passes over the prompts. */
export const checkRequestSchema = onPrompts.extend({ kind: z.literal('check') })

export const patchRequestSchema = onPrompts.extend({
  kind: z.literal('patch'),
  sites: z.enum(patchSites).default('heads'),
  /** Left out, it is `all`; but the residual stream goes by position, or by label where lengths differ. */
  by: z.enum(patchPlaces).optional(),
  direction: z.enum(directions).default('clean-to-corrupt'),
  metric,
  /** Path patching, for `heads`: the patch reaches only `['logits']`, or some heads' inputs, such as `a8.h6<v>`. */
  to: z.array(z.string().regex(receiverPattern, 'write logits, or a head and its input as a8.h6<v>')).min(1).optional(),
})

/** One head's attention on one prompt. It is quick, and not worth storing. */
export const attentionRequestSchema = onPrompts.extend({
  kind: z.literal('attention'),
  layer: z.int().nonnegative(),
  head: z.int().nonnegative(),
  /** A row's own number. Left out, it is the first. */
  row: z.int().positive().optional(),
})

/** Direct logit attribution. */
export const attributeRequestSchema = onPrompts.extend({ kind: z.literal('attribute') })

export const recoverRequestSchema = onPrompts.extend({
  kind: z.literal('recover'),
  circuits: z.array(circuitSchema).min(1),
  ablation,
  /** Random circuits drawn to match each listed one. */
  randomCircuits,
  /** Flag a circuit that these prompts or this ablation cannot score, and rank the others. Otherwise it is refused. */
  leaveOutUnfit: z.boolean().default(false),
})

/** R alone, for an editor, and not worth storing. Further calls on the same prompts and ablation are much quicker. */
export const previewRequestSchema = onPrompts.extend({ kind: z.literal('preview'), circuit: circuitSchema, ablation })

/** What is lost when only the circuit is ablated, and what each node's removal from it costs. */
export const ablateRequestSchema = onPrompts.extend({ kind: z.literal('ablate'), circuit: circuitSchema, ablation })

export const discoverRequestSchema = onPrompts.extend({
  kind: z.literal('discover'),
  method: z.enum(discoveryMethods).default('eap-ig'),
  metric,
  /** For the methods that find nodes. Edges are always resampled. */
  ablation,
  /** For the methods that find nodes: keep every MLP, and search among the heads. */
  keepMlps: z.boolean().default(false),
  /** Nodes or edges. Left out, it is the smallest size that comes within 10% of the model on the finding prompts. */
  size: z.int().positive().optional(),
  /** ACDC keeps an edge if it is worth this share of the difference between the clean and corrupt runs. */
  threshold: z.number().positive().default(0.01),
  /** The prompts to score on. Left out, half of `prompts` are held out. */
  heldOut: promptSetSchema.optional(),
  /** Hold nothing out: find and score on all of `prompts`. */
  inSample: z.boolean().default(false),
  /** Without the curves only the circuit is scored, and `size` defaults to 1% of the edges or 10% of the nodes. */
  curves: z.boolean().default(true),
  /** Random orders behind the random curve. */
  randomCircuits,
})

export const circuitRequestSchemas = [
  checkRequestSchema,
  patchRequestSchema,
  attentionRequestSchema,
  attributeRequestSchema,
  recoverRequestSchema,
  previewRequestSchema,
  ablateRequestSchema,
  discoverRequestSchema,
] as const

export interface CircuitResults {
  check: CheckResult
  patch: PatchResult
  attention: AttentionResult
  attribute: AttributeResult
  recover: RecoverResult
  preview: PreviewResult
  ablate: AblateResult
  discover: DiscoverResult
}

const siteWords: Record<PatchSites, string> = {
  heads: 'heads',
  queries: 'queries',
  keys: 'keys',
  values: 'values',
  patterns: 'attention patterns',
  attention: 'attention outputs',
  mlps: 'MLPs',
  residual: 'the residual stream',
}

export const circuitTitles: Titles<z.infer<(typeof circuitRequestSchemas)[number]>> = {
  check: ({ prompts }) => `Margin and accuracy on ${prompts.name}`,
  patch: ({ sites, by, direction, to, prompts }) =>
    (to ? `Patching paths to ${to.join(', ')}` : `Patching ${siteWords[sites]}`) +
    `${by && by !== 'all' ? ` by ${by}` : ''} on ${prompts.name}` +
    (direction === 'corrupt-to-clean' ? ', corrupt to clean' : ''),
  attention: ({ layer, head, prompts }) => `Attention of head ${layer}.${head} on ${prompts.name}`,
  attribute: ({ prompts }) => `Direct logit attribution on ${prompts.name}`,
  recover: ({ prompts, ablation }) => `Leaderboard on ${prompts.name}, ${ablation} ablation`,
  preview: ({ circuit, prompts }) => `Recovery of ${circuit.name} on ${prompts.name}`,
  ablate: ({ circuit, prompts, ablation }) => `Ablating ${circuit.name} on ${prompts.name}, ${ablation} ablation`,
  discover: ({ method, prompts }) => `Discovery by ${method} on ${prompts.name}`,
}
