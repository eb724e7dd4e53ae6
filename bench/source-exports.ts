export { openCheckpoint } from '../src/main/engine/model/checkpoint'
export { openSafetensors, readFloats } from '../src/main/engine/model/safetensors'
export { readCorpus } from '../src/main/prompts/corpus'
export { generateTask } from '../src/main/prompts/tasks/generate'
