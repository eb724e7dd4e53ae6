import { computed, onScopeDispose, shallowRef, watch } from 'vue'
import type { PromptRow } from '@shared/prompts'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { Sheet } from './sheet'
import { takingTurns } from './turns'

/** The one splice that turns `saved` into `rows`. Rows are never changed in place, so identity tells. */
function spliceBetween(saved: readonly PromptRow[], rows: readonly PromptRow[]) {
  const shorter = Math.min(saved.length, rows.length)
  let start = 0
  while (start < shorter && saved[start] === rows[start]) start++
  let kept = 0
  while (start + kept < shorter && saved.at(-1 - kept) === rows.at(-1 - kept)) kept++
  return { start, removed: saved.length - start - kept, rows: rows.slice(start, rows.length - kept) }
}

/** The set in the editor. Its edits are saved as they pause, and before anything else is done with it. */
export function useOpenSet() {
  const session = useSession()
  const set = shallowRef<PromptSetSummary>()
  const sheet = shallowRef<Sheet>()
  const saved = shallowRef<readonly PromptRow[]>()
  const inTurn = takingTurns()

  async function store() {
    await sheet.value?.settled()
    const rows = sheet.value?.rows.value
    if (!rows || rows === saved.value) return
    const splice = spliceBetween(saved.value!, rows)
    if (splice.removed + splice.rows.length > 0) set.value = await call('editPrompts', { id: set.value!.id, ...splice })
    saved.value = rows
  }

  /** Do something with the set as it stands, edits included. A failure is shown, and gives undefined. */
  const act = <Result>(action: (id: string) => Promise<Result>) =>
    session.attempt(() => inTurn(() => store().then(() => action(set.value?.id ?? ''))))
  const save = () => void inTurn(store).catch((error: Error) => (session.error = error.message))

  async function load(next?: PromptSetSummary) {
    const rows: PromptRow[] | undefined = next && JSON.parse(await call('readPromptRows', next.id))
    ;[set.value, saved.value, sheet.value] = [next, rows, rows && new Sheet(rows, next!.exact)]
  }

  /** Open the set that `find` gives, if it gives one. */
  const open = (find: (id: string) => Promise<PromptSetSummary | null | undefined>) =>
    act(async (id) => {
      const next = await find(id)
      // The user may have typed on while it was being made.
      if (next) await store().then(() => load(next))
      return next
    })
  const rename = (name: string) => act(async (id) => (set.value = await call('renamePrompts', { id, name })))

  watch(
    () => session.project?.promptSets,
    () =>
      inTurn(async () => {
        const sets = session.project?.promptSets ?? []
        if (!sets.some(({ id }) => id === set.value?.id)) await load(sets[0])
      }).catch((error: Error) => (session.error = error.message)),
    { immediate: true },
  )

  let pause: ReturnType<typeof setTimeout>
  watch(
    () => sheet.value?.rows.value,
    (rows = []) => {
      clearTimeout(pause)
      // Saving a large set takes longer, so it waits for a longer pause.
      pause = setTimeout(save, 250 + rows.length / 40)
    },
  )
  watch(() => session.view, save)
  for (const event of ['blur', 'beforeunload']) addEventListener(event, save)
  onScopeDispose(() => {
    clearTimeout(pause)
    for (const event of ['blur', 'beforeunload']) removeEventListener(event, save)
  })

  return { set, sheet, unsaved: computed(() => sheet.value?.rows.value !== saved.value), act, open, rename }
}
export type OpenSet = ReturnType<typeof useOpenSet>
