format: 1
fields:
  name: {type: text}
  grower: {type: text}
  price: {type: number}
  picked: {type: text}
layouts:
- records: 8
  profiles:
    name:
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words:
        morning: 0.25
        reserve: 0.25
        blend: 0.25
        caddy: 0.25
        first: 0.25
        flush: 0.25
        loose: 0.25
        leaf: 0.25
        darjeeling: 0.12
        selection: 0.12
        edition: 0.12
        jasmine: 0.12
        rooibos: 0.12
        garden: 0.12
        keemun: 0.12
        matcha: 0.12
        oolong: 0.12
        sencha: 0.12
        smoked: 0.12
        winter: 0.12
        assam: 0.12
      length: [24.0, 1.14]
      characters: {upper: 0.15, lower: 0.74, space: 0.11}
      size: 1.17
      styles: {heading: 1.0, largest: 1.0, alone: 1.0, first: 1.0, bold: 1.0, dark: 1.0}
      taught: [['', Assam Morning Blend, '']]
    grower:
      distinct: 0.86
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words:
        marsh: 0.25
        ida: 0.25
        diallo: 0.12
        haddad: 0.12
        strand: 0.12
        novak: 0.12
        tomas: 0.12
        noor: 0.12
        omar: 0.12
        reed: 0.12
        eva: 0.12
        liu: 0.12
        pia: 0.12
        wen: 0.12
      length: [9.4, 1.15]
      characters: {upper: 0.21, lower: 0.68, space: 0.11}
      labels: {by: 1.0}
      styles: {alone: 1.0, dark: 1.0}
      offset: [0, 38]
      cut:
        after: {text: 'by ', required: true}
        before: {text: ' ('}
      taught: [['by ', Ida Marsh, ' (2011-01-10)']]
    price:
      kinds: {price: 1.0}
      shapes: {$9: 1.0}
      length: [6.0, 1.0]
      characters: {digit: 0.67, other: 0.33}
      styles: {alone: 1.0, bold: 1.0, dark: 1.0}
      offset: [0, 70]
      taught: [['', $11.20, '']]
    picked:
      kinds: {date: 1.0}
      shapes: {9-9-9: 1.0}
      length: [10.0, 1.0]
      characters: {digit: 0.8, other: 0.2}
      styles: {alone: 1.0, dark: 1.0}
      offset: [0, 38]
      cut: {kind: date}
      taught: [[by Ida Marsh (, '2011-01-10', )]]
  relations:
    top(name, grower): 1.0
    alignx(name, grower): 1.0
    top(name, price): 1.0
    alignx(name, price): 1.0
    top(name, picked): 1.0
    alignx(name, picked): 1.0
    alignx(grower, name): 1.0
    top(grower, price): 1.0
    alignx(grower, price): 1.0
    alignx(grower, picked): 1.0
    aligny(grower, picked): 1.0
    alignx(price, name): 1.0
    alignx(price, grower): 1.0
    alignx(price, picked): 1.0
    alignx(picked, name): 1.0
    alignx(picked, grower): 1.0
    aligny(picked, grower): 1.0
    top(picked, price): 1.0
    alignx(picked, price): 1.0
  surroundings:
  - kettle lane
  - home
  - teapots
  - gifts
  - contact
  - shipping and returns
  - kettle lane trading company
  surrounding_length: 86
  title: teas | kettle lane
  known:
  - name: Assam Morning Blend
    grower: Ida Marsh
    price: $11.20
    picked: '2011-01-10'
  - name: Oolong Loose Leaf Caddy
    grower: Noor Haddad
    price: $17.30
    picked: '2013-03-12'
  - name: Darjeeling Garden Selection
    grower: Pia Strand
    price: $23.40
    picked: '2015-05-14'
  - name: Matcha First Flush Reserve
    grower: Eva Novak
    price: $29.50
    picked: '2017-07-16'
  template:
    record: body > main
    pivot: price
    lead: 2
    slots:
      name:
        unit: element
        cues:
          path: {h3: 1.0}
          place: {? '' : 1.0}
          look: {'17.6 bold rgb(0,0,0)': 1.0}
          before: {'|': 1.0}
          after: {by: 1.0}
          shape: {A: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
      grower:
        unit: element
        cues:
          path: {p: 1.0}
          place: {? '' : 1.0}
          look: {'15 plain rgb(0,0,0)': 1.0}
          after: {$9: 1.0}
          opens: {by: 1.0}
          shape: {a (9: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
      price:
        unit: element
        cues:
          path: {p: 1.0}
          place: {'1': 1.0}
          look: {'15 bold rgb(0,0,0)': 1.0}
          before: {by ida marsh (9-9-9): 0.25}
          after: {'|': 1.0}
          opens: {$9: 0.3}
          shape: {price: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
      picked:
        unit: element
        cues:
          path: {p: 1.0}
          place: {? '' : 1.0}
          look: {'15 plain rgb(0,0,0)': 1.0}
          after: {$9: 1.0}
          opens: {by: 0.3}
          shape: {a (9: 1.0}
          edges: {whole: 1.0}
          x: {'0': 1.0}
