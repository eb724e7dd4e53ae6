import { computed, ref, type Ref } from 'vue'
import type { ResultOf } from '@shared/results'
import { colourings, lensScale } from '../../charts/lens'
import { usePalette } from '../../components/scheme'
import { differenceName, differenceOf, type ShownLane } from '../../results/lenses/grid/shown'

/** How a readout is shown: what colours it, and which two lanes are subtracted, if any. Both go by their names. */
export function useLensDisplay(result: Readonly<Ref<ResultOf<'lens'> | null>>) {
  const palette = usePalette()

  const choices = computed(() => (result.value ? colourings(result.value.probes, result.value.model.vocabulary) : []))
  const wanted = ref<string>()
  const chosen = computed(() => choices.value.find(({ name }) => name === wanted.value) ?? choices.value[0])
  const colouring = computed({ get: () => chosen.value?.name, set: (name) => (wanted.value = name) })
  const scale = computed(() => chosen.value && lensScale(chosen.value, palette.value))

  const pairs = computed(() => {
    const lanes = result.value?.lanes ?? []
    return lanes.flatMap((lane, index) =>
      lanes.slice(0, index).map((less) => ({ name: differenceName(lane, less), lane, less })),
    )
  })
  const wantedPair = ref('')
  const pair = computed(() => pairs.value.find(({ name }) => name === wantedPair.value))
  const difference = computed({ get: () => pair.value?.name ?? '', set: (name) => (wantedPair.value = name) })
  const lanes = computed((): ShownLane[] => {
    if (!pair.value) return result.value?.lanes ?? []
    return [pair.value.less, pair.value.lane, differenceOf(pair.value.lane, pair.value.less)]
  })

  return { choices, colouring, scale, pairs, difference, lanes }
}
