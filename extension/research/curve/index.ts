export {
  addPoints,
  compressPoint,
  curvePoints,
  decompressPoint,
  paperBasePoint,
  paperCurve,
  pointOrder,
  toyPublicKey,
} from './curve.ts'
export type { CompressedPoint, CurvePoint, KeyStep, PointAddition, ToyCurve } from './curve.ts'
