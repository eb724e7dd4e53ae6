import type { Line, LineAxis } from '../../charts/lines'

export const layerAxis: LineAxis = { name: 'Layer', whole: true }

export function layerLine<Field extends string>(
  layers: ({ layer: number } & Record<NoInfer<Field>, number | null>)[],
  field: Field,
  style: Omit<Line, 'points'>,
): Line {
  return { ...style, points: layers.map((own) => [own.layer, own[field]]) }
}
