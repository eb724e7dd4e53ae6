import { expect } from 'vitest'
import { useCommandLine } from './command-line'

/** Commands on GPT-2 small, which comes from the hub through the Hugging Face cache. */
export function useGpt2() {
  const lensbench = useCommandLine()
  async function run(...args) {
    const { code, stdout, stderr } = await lensbench('.', [...args, '--model', 'openai-community/gpt2', '--json'])
    expect(code, stderr).toBe(0)
    return JSON.parse(stdout)
  }
  /** A folder with other projects' prompt files, which are not ours to ship. */
  const outside = process.env.LENSBENCH_OUTSIDE
  return { run, outside }
}
