import "./documents.css";

interface Props {
  label: string;
  onPick: (files: File[]) => void;
  folder?: boolean;
}

/** A button that opens the system's file chooser. */
export function FilePicker({ label, onPick, folder }: Props) {
  return (
    <label class="file-picker">
      {label}
      <input
        type="file"
        class="unseen"
        multiple
        ref={(input) => void input?.toggleAttribute("webkitdirectory", !!folder)}
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) onPick([...input.files]);
          // Or choosing the same file again would do nothing.
          input.value = "";
        }}
      />
    </label>
  );
}
