import { z } from 'zod'

/** `a9.h9@end`, `a5.h5` or `m0@S2`. */
export const nodePattern = /^(?:a(?<layer>\d+)\.h(?<head>\d+)|m(?<mlp>\d+))(?:@(?<label>.+))?$/

export const circuitSchema = z.object({
  name: z.string().min(1),
  keepMlps: z.boolean().default(false),
  nodes: z.array(z.string().regex(nodePattern, 'write a node as a9.h9, m0 or a9.h9@end')),
  /** Where it was published. */
  source: z.string().optional(),
  /** The hub id of the model that it was found in. */
  model: z.string().optional(),
})
export type Circuit = z.infer<typeof circuitSchema>

export const ablations = ['resample', 'mean', 'zero'] as const
export type Ablation = (typeof ablations)[number]

export const patchSites = ['heads', 'mlps', 'residual'] as const
export type PatchSites = (typeof patchSites)[number]

export const metrics = ['logit-diff', 'prob-diff', 'kl'] as const
export type Metric = (typeof metrics)[number]
