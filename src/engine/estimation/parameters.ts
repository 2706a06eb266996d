// The parameters of a model on a design: which there are, and what they are measured in.
import { INTERCEPT, parameterName } from '../../report/format';
import { describeModel } from '../../report/models';
import type { Design } from '../design/design';
import { plainFrame, type Frame } from '../design/frame';
import { Layout } from '../design/layout';
import { LEARNERS } from '../families';
import type { Basis } from './basis';
import { Coordinates } from './coordinates';
import type { ModelSpec } from './loss';

export interface Parameterization {
  design: Design;
  basis: Basis;
  /** Its frame is the working one. */
  spec: ModelSpec;
  /** The z-scored terms, or with standardizing off those in the file's units. */
  shownFrame: Frame;
  coordinates: Coordinates;
}

export function shownFrameOf({ frame }: Basis, standardize: boolean): Frame {
  return standardize ? frame : plainFrame(frame.terms);
}

export function parameterize(
  design: Design,
  basis: Basis,
  frames: { working: Frame; shown: Frame },
  penalized: boolean,
): Parameterization {
  const { model, matrix } = design;
  const classes = design.classes?.length ?? 0;
  const spec = {
    model,
    classes,
    matrix,
    frame: frames.working,
    layout: new Layout(LEARNERS[model].outputs(classes, penalized), basis.frame.scales.length),
    targetCentre: basis.targetMean,
    exact: Boolean(basis.gram.low),
  };
  return { design, basis, spec, shownFrame: frames.shown, coordinates: new Coordinates(frames.working, frames.shown) };
}

/** For each output its class, where each class has parameters of its own. */
export function outputClasses({ design, spec }: Parameterization): (string | undefined)[] {
  return describeModel(design.model).target === 'classes' ? design.classes!.slice(-spec.layout.outputs) : [undefined];
}

export function parameterNames(parameterization: Parameterization): string[] {
  const { design, spec } = parameterization;
  const terms = [INTERCEPT, ...spec.frame.terms.map((term) => design.plan.terms[term].name)];
  return outputClasses(parameterization).flatMap((label) => terms.map((term) => parameterName({ term, class: label })));
}
