export const brief = ({ kind, movements }) => [
  kind,
  ...movements.map(({ direction, party, amount }) => [direction, party, amount]),
]

/** Syncs until the history is complete or cannot be. Gives every row, oldest first. */
export async function wholeHistory({ user, accountId }, filter?) {
  let page
  do page = await user.ask('history.sync', { accountId, filter })
  while (!page.complete && !page.problem)
  const { rows, ...status } = page
  while (page.next) {
    page = await user.ask('history.page', { accountId, before: page.next, filter })
    rows.push(...page.rows)
  }
  return { ...status, rows: rows.reverse() }
}
