// The cyclic Jacobi method, for small symmetric matrices.
import { range } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';

/** It converges quadratically, and seldom needs ten. */
const MOST_SWEEPS = 30;

function rotate(vector: Vector, p: number, q: number, cos: number, sin: number): void {
  [vector[p], vector[q]] = [cos * vector[p] - sin * vector[q], sin * vector[p] + cos * vector[q]];
}

/** Unit vectors, from that of the lowest eigenvalue up. */
export function eigenvectors(symmetric: Vector[]): Vector[] {
  const indices = range(symmetric.length);
  const matrix = symmetric.map((row) => row.slice());
  const basis = indices.map((i) => Float64Array.from(indices, (j) => Number(i === j)));
  for (let sweep = 0, rotated = true; rotated && sweep < MOST_SWEEPS; sweep++) {
    stopIfCancelled();
    rotated = false;
    for (const q of indices) {
      for (let p = 0; p < q; p++) {
        if (Math.abs(matrix[p][q]) <= Number.EPSILON * (Math.abs(matrix[p][p]) + Math.abs(matrix[q][q]))) continue;
        const angle = Math.atan((2 * matrix[p][q]) / (matrix[q][q] - matrix[p][p])) / 2;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        for (const row of [...matrix, ...basis]) rotate(row, p, q, cos, sin);
        // The same rotation of the two rows, which by symmetry mirror the two columns outside their crossing.
        matrix[p][p] = cos * matrix[p][p] - sin * matrix[q][p];
        matrix[q][q] = sin * matrix[p][q] + cos * matrix[q][q];
        matrix[p][q] = matrix[q][p] = 0;
        for (const k of indices) [matrix[p][k], matrix[q][k]] = [matrix[k][p], matrix[k][q]];
        rotated = true;
      }
    }
  }
  return indices.toSorted((a, b) => matrix[a][a] - matrix[b][b]).map((j) => Float64Array.from(basis, (row) => row[j]));
}
