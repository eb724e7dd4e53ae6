import { computed } from 'vue'
import type { PromptSetSummary } from '@shared/window/prompts'
import { useChoice } from '../../stores/choice'
import { useMaterials } from '../../stores/materials'
import { counted } from '../../text/numbers'

/** Sets of one task share its name. */
export function withDistinctName(set: PromptSetSummary): PromptSetSummary {
  const seed = set.origin.kind === 'task' && set.origin.seed !== 0 ? `, seed ${set.origin.seed}` : ''
  return { ...set, name: `${set.name}, ${counted(set.count, 'row')}${seed}` }
}

/** A view's choice among the sets that circuits can use. */
export function usePairedSet() {
  const { pairedSets } = useMaterials()
  const sets = computed(() => pairedSets.value.map(withDistinctName))
  const { id: prompts, item: set } = useChoice(() => sets.value)
  return { sets, prompts, set }
}
