import { computed, reactive, type Ref } from 'vue'
import type { RunSummary } from '@shared/runs'
import { shortName } from '../../text/names'
import { matchesWords } from '../../text/search'

/** Keys have a mark in front, so that none is taken for a number and sorted ahead of "All". */
const keyOf = (value: string) => `:${value}`

function choicesOf(values: string[], title = (value: string) => value): Record<string, string> {
  return { '': 'All', ...Object.fromEntries([...new Set(values)].sort().map((value) => [keyOf(value), title(value)])) }
}

export function useRunFilter(runs: Ref<RunSummary[]>) {
  const filter = reactive({ words: '', kind: '', model: '', tag: '' })
  const choices = computed(() => ({
    kinds: choicesOf(runs.value.map(({ kind }) => kind)),
    models: choicesOf(
      runs.value.map(({ model }) => model),
      shortName,
    ),
    tags: choicesOf(runs.value.flatMap(({ tags }) => tags)),
  }))
  const passes = (wanted: string, values: string[]) => !wanted || values.map(keyOf).includes(wanted)
  const found = computed(() =>
    runs.value.filter(
      ({ id, kind, model, tags, title, sentence, note }) =>
        passes(filter.kind, [kind]) &&
        passes(filter.model, [model]) &&
        passes(filter.tag, tags) &&
        matchesWords([id, title, sentence, note, model, ...tags].join('\n'), filter.words),
    ),
  )
  return { filter, choices, found }
}
