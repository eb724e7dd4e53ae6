// Where a circuit's nodes and edges go in its diagram. Layers run from left to right.
import { componentsOf, nodePattern, parseEdge, parseNode, type Circuit, type CircuitNode } from '@shared/circuits'

export type Drawn = Pick<Circuit, 'nodes' | 'edges' | 'scores'>

export interface Diagram {
  width: number
  height: number
  chips: { key: string; text: string; x: number; y: number; kind: 'head' | 'mlp' | 'end' }[]
  /** For a node circuit, a band for each position label. */
  bands: { label: string; y: number; height: number }[]
  links: { name: string; path: string; slot: 'q' | 'k' | 'v' | null; weight: number; harmful: boolean }[]
}

export const chip = { width: 36, height: 16 }
/** More would be a thicket. */
export const mostEdgesDrawn = 120
const fullWidth = 760
const bandLabelWidth = 76

const chipOf = ({ layer, part }: CircuitNode) =>
  part === 'mlp' ? { text: `m${layer}`, kind: 'mlp' as const } : { text: `${layer}.${part}`, kind: 'head' as const }
const inOrder = (a: CircuitNode, b: CircuitNode) =>
  a.layer - b.layer || (a.part === 'mlp' ? 1 : b.part === 'mlp' ? -1 : a.part - b.part)
const pitchFor = (columns: number, room: number) => Math.max(chip.width + 6, Math.min(90, room / columns))

function nodeDiagram(names: readonly string[]): Diagram {
  const nodes = [...new Set(names)].map(parseNode).sort(inOrder)
  const layers = [...new Set(nodes.map(({ layer }) => layer))]
  const pitch = pitchFor(layers.length, fullWidth - bandLabelWidth)
  const diagram: Diagram = {
    width: Math.max(fullWidth, bandLabelWidth + layers.length * pitch),
    height: 0,
    chips: [],
    bands: [],
    links: [],
  }
  const bands = [...Map.groupBy(nodes, ({ label }) => label)].sort(
    ([a], [b]) => Number(a === 'end') - Number(b === 'end'),
  )
  for (const [label, own] of bands) {
    const columns = [...Map.groupBy(own, ({ layer }) => layer).values()]
    const height = 8 + Math.max(...columns.map(({ length }) => length)) * (chip.height + 3)
    for (const column of columns) {
      column.forEach((node, place) => {
        const x = bandLabelWidth + (layers.indexOf(node.layer) + 0.5) * pitch
        const y = diagram.height + 5.5 + chip.height / 2 + place * (chip.height + 3)
        diagram.chips.push({ key: JSON.stringify(node), ...chipOf(node), x, y })
      })
    }
    diagram.bands.push({ label: label ?? 'everywhere', y: diagram.height, height })
    diagram.height += height + 3
  }
  return diagram
}

function edgeDiagram(all: readonly string[], scores: Drawn['scores'] = {}): Diagram {
  const sizeOf = (name: string) => Math.abs(scores[name] ?? 0)
  const edges = [...new Set(all)].sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, mostEdgesDrawn)
  const nodes = componentsOf({ nodes: [], edges }).sort((a, b) => inOrder(parseNode(a), parseNode(b)))
  const stageOf = (name: string) => name.replace(/\.h\d+$/, '')
  const columns = [['input'], ...Map.groupBy(nodes, stageOf).values(), ['logits']]
  const pitch = pitchFor(columns.length, fullWidth)
  const height = Math.max(220, 30 * Math.max(...columns.map(({ length }) => length)) + 80)
  const chips = columns.flatMap((column, index) =>
    column.map((key, place) => {
      const look = nodePattern.test(key) ? chipOf(parseNode(key)) : { text: key, kind: 'end' as const }
      // MLPs keep to the foot, on two levels so that an edge past one does not run through it.
      const foot = height - 16 - (index % 4 < 2 ? 0 : 26)
      const y = look.kind === 'mlp' ? foot : ((place + (index % 2 ? 0.65 : 0.35)) * (height - 60)) / column.length
      return { key, ...look, x: (index + 0.5) * pitch, y: Math.max(chip.height / 2 + 1, y) }
    }),
  )
  const largest = sizeOf(edges[0] ?? '') || 1
  const links = edges.toReversed().map((name) => {
    const { from, to, slot } = parseEdge(name)
    const [start, end] = [from, to].map((key) => chips.find((each) => each.key === key)!)
    const [x1, x2] = [start!.x + chip.width / 2, end!.x - chip.width / 2]
    const y2 = end!.y + (slot ? 4 * ('qkv'.indexOf(slot) - 1) : 0)
    const path = `M${x1},${start!.y} C${(x1 + x2) / 2},${start!.y} ${(x1 + x2) / 2},${y2} ${x2},${y2}`
    return { name, path, slot, weight: 0.7 + 3 * Math.sqrt(sizeOf(name) / largest), harmful: (scores[name] ?? 0) < 0 }
  })
  return { width: Math.max(fullWidth, columns.length * pitch), height, chips, bands: [], links }
}

export const diagramOf = ({ nodes, edges, scores }: Drawn): Diagram =>
  edges ? edgeDiagram(edges, scores) : nodeDiagram(nodes)
