/** Runs each task once those before it have ended, however they ended. */
export function takingTurns() {
  let last: Promise<unknown> = Promise.resolve()
  return <Result>(task: () => Result | Promise<Result>): Promise<Result> => {
    const result = last.then(task)
    last = result.catch(() => {})
    return result
  }
}
