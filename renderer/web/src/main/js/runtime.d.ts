// The exports of runtime.js, which TeaVM compiles from WebEntry.java.
import type { Rig } from './types/index.js';

export function loadRig(bytes: Int8Array, refuse: (rule: string, message: string) => never): Rig;
