export const REPORT_STYLE = `
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: #f6f7f9; color: #17202a; font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 72rem; margin: auto; padding: 1.5rem 1rem; overflow-wrap: anywhere; }
header, section { margin-bottom: 1.25rem; padding: 1rem; border: 1px solid #d5dae1; border-radius: 8px; background: #fff; }
header { border-left: 6px solid #0072b2; }
header.failed { border-left-color: #b84a00; }
h1, h2, header p { margin: 0; }
h1 { font-size: 1.5rem; }
h2 { font-size: 1.15rem; }
h3 { margin: 1.5rem 0 0.5rem; font-size: 1rem; }
.muted, .notes, dd { color: #55616e; font-weight: normal; }
p.muted, .notes { font-size: 0.875rem; }
ul { margin: 0.75rem 0; padding-left: 1.25rem; }
button, select { padding: 0.3rem 0.7rem; border: 1px solid #8994a1; border-radius: 6px; background: #fff; color: inherit; font: inherit; }
button, summary { cursor: pointer; }
.findings li + li { margin-top: 0.35rem; }
.moments { display: flex; flex-wrap: wrap; gap: 0.4rem; padding-bottom: 0.75rem; }
.moments button { flex: none; font-size: 0.8125rem; text-align: left; }
.moments strong { display: block; }
.moments [aria-pressed="true"] { border-color: #0072b2; background: #e3f1fa; box-shadow: inset 0 0 0 1px #0072b2; }
.panes { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 0.75rem; align-items: end; }
figure { max-width: 44rem; margin: 0; }
figcaption span { color: #55616e; font-size: 0.875rem; }
canvas { display: block; width: 100%; aspect-ratio: 5 / 4; border: 1px solid #d5dae1; border-radius: 6px; }
.controls { display: flex; flex-wrap: wrap; gap: 0.5rem 1rem; align-items: center; margin-top: 0.75rem; }
.controls button { width: 5rem; }
.controls input { flex: 1 1 7rem; min-width: 0; accent-color: #0072b2; }
output { width: 4.2rem; font-variant-numeric: tabular-nums; }
.scrolls { margin-bottom: 0.75rem; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 0.3rem 0.75rem; border-bottom: 1px solid #e5e8ec; text-align: right; }
th:first-child, td:first-child, th:last-child, td:last-child { text-align: left; }
tr.failed { background: #fdf0e6; color: #8f3900; font-weight: 600; }
@media (max-width: 36rem) {
  main { padding: 0.5rem; }
  section { padding: 0.5rem; }
  .moments { flex-wrap: nowrap; overflow-x: auto; }
  table { font-size: 0.6875rem; white-space: normal; overflow-wrap: normal; }
  th, td { padding: 0.3rem 0.2rem; }
}
dt { margin-top: 0.5rem; font-weight: 600; }
dd { margin: 0; }
`;
