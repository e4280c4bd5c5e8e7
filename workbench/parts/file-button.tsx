export const FileButton = ({ onFiles }: { onFiles: (files: File[]) => void }) => (
  <label class="button">
    Open a file…
    <input
      class="unseen"
      type="file"
      multiple
      onChange={({ currentTarget }) => {
        onFiles([...currentTarget.files!]);
        // So that the same file, once mended, can be chosen again.
        currentTarget.value = "";
      }}
    />
  </label>
);
