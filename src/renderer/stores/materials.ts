import { computed } from 'vue'
import { useSession } from './session'

/** What the project holds that a run on its present model can use. */
export function useMaterials() {
  const session = useSession()
  const promptSets = computed(() => session.project?.promptSets ?? [])
  return {
    pairedSets: computed(() => promptSets.value.filter(({ paired }) => paired)),
    probedSets: computed(() => promptSets.value.filter(({ probed }) => probed)),
    transports: computed(() =>
      (session.project?.transports ?? []).filter(
        ({ model }) => !model || model.fingerprint === session.model?.fingerprint,
      ),
    ),
  }
}
