"""Job boards and pages of flats, each with markup of its own. No model has been fitted on such sites."""

import json
import random

ROLES = ["Welder", "Night Porter", "Data Analyst", "Pastry Cook", "Site Manager", "Bus Driver", "Payroll Clerk"]
GRADES = ["Senior", "Junior", "Trainee", "Lead", "Relief"]
TOWNS = ["Ashby", "Brindle", "Corley", "Dunmow", "Elstead", "Farnley", "Goring", "Hexham"]
MONTHS = ["January", "March", "June", "October"]


def jobs(seed, count=8):
    chance = random.Random(seed)
    titles = chance.sample([f"{grade} {role}" for grade in GRADES for role in ROLES], count)
    return [
        {
            "title": title,
            "reference": f"{chance.choice('ABJ')}{chance.choice('KRT')}-{chance.randint(1000, 9999)}",
            "salary": f"£{chance.randint(21, 58)},{chance.randint(1, 9)}00",
            "closes": f"{chance.randint(1, 28)} {chance.choice(MONTHS)} 2031",
            "town": chance.choice(TOWNS),
            "number": 100 * seed + n,
        }
        for n, title in enumerate(titles)
    ]


def page(body, title="Vacancies", head=""):
    menu = "".join(f"<li><a href=/{word.lower()}>{word}</a>" for word in ("Home", "Employers", "Advice", "About"))
    return f"<!doctype html><title>{title}</title>{head}<nav><ul>{menu}</ul></nav><main>{body}</main><footer>© 2031"


BOARDS = {
    "table": (
        "<table><tr><th>Job title<th>Reference<th>Salary<th>Closing date</tr>{}</table>",
        "<tr><td><a href=/job/{number}>{title}</a><td>{reference}<td>{salary}<td>{closes}</tr>",
    ),
    "cards": (
        "<section>{}</section>",
        "<article><h3 class=job-title><a href=/vacancy/{number}>{title}</a></h3><p class=salary>{salary}</p>"
        "<p>Ref: <span class=ref>{reference}</span></p><p>Closes: <time>{closes}</time></p></article>",
    ),
    "other": (
        "<ol>{}</ol><a href=/more>Next</a>",
        "<li><div><b><a href=/post/{number}>{title}</a></b></div><div>Reference: {reference}</div>"
        "<div class=town>{town}</div><div>Apply by {closes}</div><div><span>{salary}</span> a year</div></li>",
    ),
    "unpaid": (
        "<table><tr><th>Closing<th>Ref<th>Post</tr>{}</table>",
        "<tr><td>{closes}<td>{reference}<td><a href=/p/{number}>{title}</a></tr>",
    ),
}
FIELDS = ("title", "reference", "salary", "closes")


def board(kind, seed):
    around, row = BOARDS[kind]
    return page("<h1>Vacancies</h1>" + around.format("".join(map(row.format_map, jobs(seed)))))


def wanted(seed, names=FIELDS):
    return [{name: job[name] for name in names} for job in jobs(seed)]


FLATS = {
    "facts": "<h1>{name}</h1><p class=rent>{rent}</p><h2>Features</h2><ul class=features>{items}</ul>",
    "panel": "<h1 class=title>{name}</h1><dl><dt>Rent</dt><dd>{rent}</dd></dl><h3>Key features</h3><ul>{items}</ul>",
    "other": "<h1>{name}</h1><p>Deposit: £2,100</p><p>Monthly rent: {rent}</p><h2>Features</h2><ol>{items}</ol>"
    "<h2>Nearby</h2><ul><li>Ashby station<li>Corley park<li>Goring school</ul>",
}
FEATURES = ["Gas central heating", "Private balcony", "Fitted kitchen", "Parking space", "Double glazing", "Garden"]


def flat(seed):
    chance = random.Random(seed)
    name = f"{chance.choice(['Two', 'Three'])} bedroom flat in {chance.choice(TOWNS)}"
    return {"name": name, "rent": f"£{chance.randint(700, 990)}", "features": chance.sample(FEATURES, 4)}


def flat_page(kind, seed, data=None):
    own = flat(seed)
    head = f"<script type=application/ld+json>{json.dumps(data)}</script>" if data else ""
    return page(FLATS[kind].format(**own, items="".join(f"<li>{each}" for each in own["features"])), own["name"], head)
