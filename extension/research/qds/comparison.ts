import { silent, type Report } from '../base/job.ts'
import { measureSchemes } from '../measure/measure.ts'
import { resolvePlan } from '../measure/plan.ts'
import { detectTimer } from '../measure/timer.ts'
import { CONTENDERS } from '../schemes/catalogue.ts'
import {
  figure5Schemes,
  QDS_KEY_BYTES,
  RSA,
  type ComparisonPlan,
  type ComparisonRow,
  type Strength,
} from './figure5.ts'
import { paperQdsParameters } from './parameters.ts'
import { checkQdsTimingPlan, measureQds } from './sweeps.ts'

/** δ_m of section 4. The benchmark cuts it to 256 bytes for RSA, as the paper does. */
const DIGEST_BYTES = 512

/** Figure 5: Q-DS beside classical and post-quantum schemes that sign a SHAKE256 digest of the same message. */
export async function compareWithQds(
  plan: ComparisonPlan,
  report: Report<ComparisonRow> = silent,
): Promise<ComparisonRow[]> {
  const { messageBytes, runs, maxSecondsPerScheme, linkBitsPerSecond } = plan
  const setups = ([128, 256] as const).map((strength) => ({
    strength,
    messageBytes,
    parameters: { ...paperQdsParameters, keyBytes: QDS_KEY_BYTES[strength] },
  }))
  const qdsPlan = { setups, runs, maxSecondsPerSetup: maxSecondsPerScheme, linkBitsPerSecond }
  const others = figure5Schemes.filter(({ id }) => plan.schemes.includes(id))
  const benchmark = {
    schemes: plan.schemes,
    warmups: 0,
    runs,
    messageBytes,
    maxSecondsPerScheme,
    digestBytes: DIGEST_BYTES,
  }
  checkQdsTimingPlan(qdsPlan)
  if (plan.schemes.length > 0)
    resolvePlan(
      benchmark,
      CONTENDERS.filter(({ id }) => others.some((other) => other.id === id)),
    )

  const rows: ComparisonRow[] = []
  const add = (row: ComparisonRow) => {
    rows.push(row)
    report.row(row)
  }
  const begin = (label: string) => report.progress({ done: rows.length, total: setups.length + others.length, label })

  begin('Q-DS')
  for (const { strength, linkMs, distribute, sign, verify, signatureBytes } of await measureQds(qdsPlan)) {
    const times = { keygenMs: linkMs + distribute.median, signMs: sign.median, verifyMs: verify.median }
    add({ ...qdsLabel(strength), ...times, runs: sign.count, signatureBytes })
  }

  const timer = detectTimer()
  for (const { id, strength, slow } of others) {
    begin(id === RSA ? `${id}: a key takes minutes` : id)
    const [row] = await measureSchemes({ ...benchmark, schemes: [id], warmups: slow ? 0 : 20 }, silent, { timer })
    const label = { id, strength, implementation: row!.implementation }
    if (row!.status === 'failed') add({ ...label, error: row!.error })
    else {
      const { keygen, sign, verify, signatureBytes } = row!
      add({
        ...label,
        keygenMs: keygen?.median,
        signMs: sign?.median,
        verifyMs: verify.median,
        runs: sign?.count,
        signatureBytes,
      })
    }
  }
  return rows
}

function qdsLabel(strength: Strength) {
  return { id: `Q-DS-${strength}`, strength, implementation: 'Twofold (WASM SHAKE256), simulated link' }
}
