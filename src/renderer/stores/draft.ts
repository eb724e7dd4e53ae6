import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import { componentName, parseEdge, parseNode, type Circuit } from '@shared/circuits'
import { useSession } from './session'

const blank: Circuit = { name: 'my circuit', keepMlps: true, nodes: [] }
const mostSteps = 200

/** The circuit in the editor. Any view may add to it. */
export const useDraft = defineStore('draft', () => {
  const session = useSession()
  /** Every state that Undo can return to, and the present one last. */
  const history = shallowRef([blank])
  const circuit = computed(() => history.value.at(-1)!)
  const canUndo = computed(() => history.value.length > 1)
  watch(
    () => session.project?.folder,
    () => (history.value = [blank]),
  )

  const set = (next: Circuit) => void (history.value = [...history.value.slice(-mostSteps), next])
  const undo = () => void (history.value = history.value.slice(0, Math.max(1, history.value.length - 1)))

  /** Takes only what a circuit file holds. */
  function load({ name, keepMlps, nodes, edges, scores, source, model, foundOn }: Circuit = blank) {
    set({ name, keepMlps, nodes, edges, scores, source, model, foundOn })
  }

  function rename(name: string) {
    history.value = history.value.with(-1, { ...circuit.value, name })
  }

  /** What is edited is no longer what was published or found, though it still owes its prompts to that. */
  function change(members: Partial<Pick<Circuit, 'nodes' | 'edges' | 'keepMlps'>>) {
    const { source, name, scores } = circuit.value
    const next = { ...circuit.value, ...members }
    const kept = new Set(next.edges ?? next.nodes)
    const origin = source &&
      !source.startsWith('Edited from') && { name: `${name} edited`, source: `Edited from ${name}` }
    const ownScores = scores && Object.fromEntries(Object.entries(scores).filter(([member]) => kept.has(member)))
    set({ ...next, ...origin, scores: ownScores })
  }

  const has = (nodes: readonly string[]) => nodes.every((node) => circuit.value.nodes.includes(node))
  const add = (nodes: readonly string[]) => change({ nodes: [...new Set([...circuit.value.nodes, ...nodes])] })
  const remove = (nodes: readonly string[]) =>
    change({ nodes: circuit.value.nodes.filter((node) => !nodes.includes(node)) })

  /** Take a head or an MLP out wherever it is kept, or with all its edges. */
  function drop(component: string) {
    const { nodes, edges } = circuit.value
    change({
      nodes: nodes.filter((node) => componentName(parseNode(node)) !== component),
      edges: edges?.filter((edge) => parseEdge(edge).from !== component && parseEdge(edge).to !== component),
    })
  }

  return { circuit, canUndo, undo, load, rename, change, has, add, remove, drop }
})
