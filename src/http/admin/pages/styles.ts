/** On top of the stylesheet that every page has. */
export const CONSOLE_STYLES = `
:root { --good: #14622f; --good-fill: #e2f6e8; --accent-fill: #eeeafd; }
@media (prefers-color-scheme: dark) { :root { --good: #93e2ac; --good-fill: #15331f; --accent-fill: #2e2850; } }
body { max-width: 74rem; padding: 0.75rem clamp(0.75rem, 2vw, 1.5rem) 1.5rem; font-size: 0.9375rem; }
header { flex-wrap: wrap; font-size: 1.125rem; }
header nav { display: flex; align-items: center; gap: 0 1rem; margin-left: auto; font-size: 0.875rem; }
header nav a { padding: 0.5rem 0; color: var(--muted); text-decoration: none; }
header nav a:hover { color: var(--accent); }
main { padding: 0; border: 0; background: none; }
h2 { margin: 0 0 0.75rem; font-size: 1.0625rem; }
h3 { margin: 0; font-size: 1em; }
small { font-size: 0.8125rem; }
code, .diff, textarea, #address { font-family: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.muted { color: var(--muted); }

.columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0 1rem; }
@media (min-width: 56rem) { .columns { grid-template-columns: 26rem minmax(0, 1fr); } }
.card {
  margin-bottom: 1rem; padding: 1rem clamp(0.875rem, 2vw, 1.25rem); border: 1px solid var(--line);
  border-radius: 0.875rem; background: var(--card);
}
.card > :last-child { margin-bottom: 0; padding-bottom: 0; }
.narrow { max-width: 36rem; margin-inline: auto; }
article { padding: 0.75rem 0; border-top: 1px solid var(--line); }
.row { display: flex; align-items: flex-start; justify-content: space-between; gap: 0.75rem; }
.row > :first-child { min-width: 0; overflow: hidden; }
.row > :not(:first-child) { flex: none; }
.actions { display: flex; gap: 0.5rem; }
.ceiling { margin-top: 0.75rem; padding-top: 0.75rem; border-top: 1px solid var(--line); }

button, .button {
  display: inline-flex; align-items: center; justify-content: center; width: auto; min-height: 2rem; padding: 0 0.75rem;
  border: 1px solid var(--field); border-radius: 0.5rem; color: var(--text); font-size: 0.875rem; font-weight: 600;
  text-decoration: none; white-space: nowrap;
}
button:not(.primary):hover, .button:hover { background: var(--page); }
button.danger { color: var(--error); }
.buttons > * { flex: 1; min-height: 2.75rem; font-size: 1rem; }
@media (pointer: coarse) { button, .button { min-height: 2.75rem; } }

dl {
  display: grid; grid-template-columns: 3.75rem minmax(0, 1fr); align-items: baseline; gap: 0.25rem 0.5rem;
  margin: 0.5rem 0 0; padding: 0; background: none;
}
dt { margin: 0; font-size: 0.8125rem; }
dd { font-size: 0.875rem; font-weight: 400; }
.folder {
  display: inline-block; padding: 0 0.375rem; border: 1px solid var(--line); border-radius: 0.375rem;
  background: var(--page);
}
.badge.accent { background: var(--accent-fill); color: var(--accent); }
.badge.good, .notice { background: var(--good-fill); color: var(--good); }
.badge.bad { background: var(--error-fill); color: var(--error); }
.badge.plain { background: var(--page); color: var(--muted); }
.notice { padding: 0.75rem 0.875rem; border-radius: 0.625rem; }
.caution {
  margin: 0.5rem 0; padding: 0.375rem 0.625rem; border-radius: 0.5rem; background: var(--caution-fill);
  color: var(--caution); font-size: 0.8125rem;
}
.closure { margin-bottom: 1rem; padding: 1rem 1.25rem; border-radius: 0.875rem; }
.closure p { max-width: 48rem; margin-bottom: 0.625rem; color: var(--text); }

.diff {
  margin: 0.5rem 0 0; overflow: hidden; border: 1px solid var(--line); border-radius: 0.5rem; font-size: 0.78rem;
  line-height: 1.55; white-space: pre-wrap; tab-size: 4;
}
.diff > * { display: block; padding: 0 0.625rem 0 calc(0.625rem + 2ch); text-indent: -2ch; text-decoration: none; }
.diff ins { background: var(--good-fill); color: var(--good); }
.diff del { background: var(--error-fill); color: var(--error); }
.diff .context { color: var(--muted); }
.diff .hunk, .diff .file { background: var(--page); color: var(--muted); }
.more { margin: 0.5rem 0 0; font-size: 0.875rem; }
summary { padding: 0.5rem 0; border-top: 1px solid var(--line); color: var(--accent); cursor: pointer; }

legend { font-size: 1.0625rem; }
fieldset > label:not(.choice) { display: block; margin-top: 0.75rem; }
textarea, #address {
  width: 100%; margin: 0.375rem 0; padding: 0.5rem 0.625rem; border: 1px solid var(--field); border-radius: 0.5rem;
  background: var(--card); color: inherit; font-size: 1rem;
}
textarea { margin-bottom: 0; resize: vertical; }
#address { border-color: var(--line); background: var(--page); font-size: 0.8125rem; }
`;
