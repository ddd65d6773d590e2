// Inside a button: what tapping it would bring, so that nothing fatal or lasting is a surprise.
import "./cards.css";

interface Props {
  detail?: string | undefined;
  warnings?: string[] | undefined;
}

export function Consequences({ detail, warnings = [] }: Props) {
  return (
    <>
      {warnings.length > 0 && <strong class="consequence grave"> {warnings.join(" ")}</strong>}
      {detail && <span class="consequence"> {detail}</span>}
    </>
  );
}
