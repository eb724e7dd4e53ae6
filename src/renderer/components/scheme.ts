import { computed, inject, provide, ref, type InjectionKey, type Ref } from 'vue'
import { darkPalette, lightPalette, type Palette } from '../charts/palette'

const darkQuery = matchMedia('(prefers-color-scheme: dark)')
const dark = ref(darkQuery.matches)
darkQuery.addEventListener('change', ({ matches }) => (dark.value = matches))

const paper: InjectionKey<boolean> = Symbol('paper')

/** What lies inside the calling component is printed: it is light, and nothing in it scrolls. */
export const providePaper = () => provide(paper, true)
export const isOnPaper = () => inject(paper, false)

export function usePalette(): Ref<Palette> {
  const onPaper = isOnPaper()
  return computed(() => (dark.value && !onPaper ? darkPalette : lightPalette))
}
