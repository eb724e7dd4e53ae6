// The files that a user gives a run, for callers that build requests themselves.
export { builtInPromptSets, readBuiltInPrompts } from '../prompts/built-in-sets'
export { readCircuitFile } from '../prompts/circuit-file'
export { readCorpus } from '../prompts/corpus'
export { readPasted } from '../prompts/pasted'
export { readPromptRows } from '../prompts/prompt-file'
export { inRowOrder, listBadRows, withoutBadRows } from '../prompts/row-faults'
export { splitPrompts } from '../prompts/split'
export { readTaskFile } from '../prompts/tasks/own-task'
