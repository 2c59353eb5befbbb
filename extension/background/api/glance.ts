export { GLANCE_KEY, type StoredGlance } from '../vault/glance.ts'
