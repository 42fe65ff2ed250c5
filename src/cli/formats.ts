export const formats = ["text", "json", "csv", "markdown", "mermaid", "html"] as const;

export type Format = (typeof formats)[number];

/** The last two hold only the findings. */
export const diffFormats = [...formats, "gitlab", "sarif"] as const;

export type DiffFormat = (typeof diffFormats)[number];
