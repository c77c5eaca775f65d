// The results, unpacked. _grid.py describes the data.

const HOST_MARK = "\0";

const data = JSON.parse(byId("data").textContent);
const statuses = Object.keys(data.statuses); // Worst first. A status's place is its rank.
const PASS = statuses.indexOf("pass");
const NONE = statuses.length;
const checks = data.checks.map(unpack);
const groups = [...new Set(checks.map((check) => check.group))];
const unseen = new Set(data.unseen);

function unpack({ id, about, runs }) {
  const ranks = new Uint8Array(data.hosts.length).fill(NONE);
  for (const [wording, first, length] of runs) {
    const rank = statuses.indexOf(data.wordings[wording][0]);
    for (let host = first; host < first + length; host++) ranks[host] = Math.min(ranks[host], rank);
  }
  const group = id.split(".")[0];
  return { id, about, runs, ranks, group, name: id.slice(group.length + 1) };
}

const hostName = (host) => data.hosts[host] ?? "The whole cluster";
const worst = (some, host) => some.reduce((rank, check) => Math.min(rank, check.ranks[host]), NONE);
