import { acceptsBroadcast, gradientRules } from './gradient-rules'
import type { Operation } from './operation'
import { dependents, type Tensor } from './tensor'

type Rule = (g: Tensor, node: Tensor, input: number, operation: Operation) => Tensor

/**
 * Pull a batch of cotangents back from `output` to each of `sources`.
 * `cotangents` broadcasts to `[batch, ...output.shape]`, and each result is `[batch, ...source.shape]`.
 */
export function pullBack(output: Tensor, cotangents: Tensor, sources: readonly Tensor[]): Tensor[] {
  const stretched = (g: Tensor, node: Tensor) => g.expand([cotangents.extent(0), ...node.shape])
  const path = dependents([output], sources)
  const totals = new Map([[output, cotangents]])
  for (const node of [...path].reverse()) {
    const total = totals.get(node)!
    const g = acceptsBroadcast(node, total) ? total : stretched(total, node)
    node.inputs.forEach((input, index) => {
      if (!path.has(input)) return
      const rule = gradientRules[node.operation.op as keyof typeof gradientRules] as Rule
      const part = rule(g, node, index, node.operation)
      totals.set(input, totals.get(input)?.add(part) ?? part)
    })
  }
  return sources.map((source) => {
    if (!path.has(source)) throw new Error('The output does not depend on this source')
    return stretched(totals.get(source)!, source)
  })
}
