format: 1
fields:
  name: {type: text}
  grower: {type: text}
  price: {type: number}
  picked: {type: text}
layouts:
- records: 1
  profiles:
    name:
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words: {morning: 1.0, assam: 1.0, blend: 1.0}
      length: [19.0, 1.0]
      characters: {upper: 0.16, lower: 0.74, space: 0.11}
      size: 2.0
      styles: {heading: 1.0, largest: 1.0, alone: 1.0, bold: 1.0, dark: 1.0}
      taught: [['', Assam Morning Blend, '']]
    grower:
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words: {marsh: 1.0, ida: 1.0}
      length: [9.0, 1.0]
      characters: {upper: 0.22, lower: 0.67, space: 0.11}
      labels: {grower: 1.0}
      styles: {captioned: 1.0, alone: 1.0, dark: 1.0}
      offset: [60, 57]
      taught: [['', Ida Marsh, '']]
    price:
      kinds: {price: 1.0}
      shapes: {$9: 1.0}
      length: [6.0, 1.0]
      characters: {digit: 0.67, other: 0.33}
      labels: {price: 1.0}
      styles: {captioned: 1.0, alone: 1.0, dark: 1.0}
      offset: [60, 78]
      taught: [['', $11.20, '']]
    picked:
      kinds: {date: 1.0}
      shapes: {9-9-9: 1.0}
      length: [10.0, 1.0]
      characters: {digit: 0.8, other: 0.2}
      labels: {picked: 1.0}
      styles: {captioned: 1.0, alone: 1.0, dark: 1.0}
      offset: [60, 99]
      taught: [['', '2011-01-10', '']]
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
    top(grower, picked): 1.0
    alignx(grower, picked): 1.0
    alignx(price, name): 1.0
    alignx(price, grower): 1.0
    top(price, picked): 1.0
    alignx(price, picked): 1.0
    alignx(picked, name): 1.0
    alignx(picked, grower): 1.0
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
  template:
    record: ''
    slots:
      name:
        unit: element
        cues:
          path: {body > main > h1: 1.0}
          place: {? '' : 0.7}
          look: {'30 bold rgb(0,0,0)': 1.0}
          before: {contact: 0.5}
          after: {grower: 0.7}
          shape: {A: 0.7}
          edges: {whole: 0.7}
          x: {'1': 0.7}
      grower:
        unit: element
        cues:
          path: {body > main > table > tbody > tr > td: 1.0}
          place: {? '' : 0.7}
          look: {'15 plain rgb(0,0,0)': 1.0}
          before: {'grower:': 1.0}
          after: {price: 0.7}
          shape: {A: 0.7}
          edges: {whole: 0.7}
          x: {'8': 0.7}
      price:
        unit: element
        cues:
          path: {body > main > table > tbody > tr > td: 1.0}
          place: {0.0.0.0.1: 0.7}
          look: {'15 plain rgb(0,0,0)': 1.0}
          before: {'price:': 1.0}
          after: {picked: 0.7}
          shape: {price: 1.0}
          edges: {whole: 0.7}
          x: {'8': 0.7}
      picked:
        unit: element
        cues:
          path: {body > main > table > tbody > tr > td: 1.0}
          place: {0.0.0.0.2: 0.7}
          look: {'15 plain rgb(0,0,0)': 1.0}
          before: {'picked:': 1.0}
          after: {shipping: 0.7}
          shape: {date: 1.0}
          edges: {whole: 0.7}
          x: {'8': 0.7}
