import { Fragment, type VNode } from 'preact';

/** A name that wraps between its parts, as text does between words. */
export function Name({ text }: { text: string }): VNode {
  return (
    <>
      {text.split(/(?<=[_:/])|(?=[[(])|(?<=\p{Ll})(?=\p{Lu})/u).map((part, i) => (
        <Fragment key={i}>
          {i > 0 && <wbr />}
          {part}
        </Fragment>
      ))}
    </>
  );
}
