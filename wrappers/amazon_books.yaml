format: 1
fields:
  title: {type: text}
  author: {type: text}
  format: {type: text, quantifier: '?'}
  price: {type: number, quantifier: '?'}
  used_price: {type: number, quantifier: '?'}
  cover: {type: image}
query_url: https://www.amazon.com/s?k={query}&i=stripbooks
layouts:
- records: 10
  profiles:
    title:
      kinds: {text: 1.0}
      shapes:
        A: 0.3
        '9 A, A: A': 0.1
        A & A: 0.1
        A (A): 0.1
        A [A]: 0.1
        'A: A': 0.1
        'A: a': 0.1
        A 9: 0.1
      words:
        ambrose: 0.5
        bierce: 0.3
        war: 0.3
        of: 0.3
        s: 0.3
        macabre: 0.2
        world: 0.2
        and: 0.2
        at: 0.2
        a: 0.2
        interpretation: 0.1
        interfacing: 0.1
        programming: 0.1
        analytical: 0.1
        chronology: 0.1
        collection: 0.1
        occurrence: 0.1
        americans: 0.1
        annotated: 0.1
        christian: 0.1
        geography: 0.1
        abridged: 0.1
        american: 0.1
        approach: 0.1
        assembly: 0.1
        beginner: 0.1
        critical: 0.1
        heritage: 0.1
        language: 0.1
        officiis: 0.1
      length: [42.4, 1.77]
      characters: {upper: 0.14, lower: 0.69, digit: 0.03, space: 0.12, other: 0.02}
      url_shapes: {'/exec/obidos/tg/detail/*?v': 1.0}
      size: 1.3
      styles: {largest: 1.0, alone: 1.0, blue: 1.0, bold: 1.0, link: 1.0}
      offset: [80, 0]
      taught: [['', American Heritage New History of World War II, '']]
    author:
      kinds: {text: 1.0}
      shapes:
        A. A: 0.2
        A. A (A), A: 0.1
        A.A. A, a: 0.1
        A (A), a: 0.1
        A. A. A: 0.1
        A (A): 0.1
        A, A: 0.1
        A, a: 0.1
      words:
        ambrose: 0.8
        bierce: 0.3
        al: 0.3
        et: 0.3
        e: 0.2
        j: 0.2
        introduction: 0.1
        zulzberger: 0.1
        davidson: 0.1
        gwinnett: 0.1
        richard: 0.1
        stephen: 0.1
        adrian: 0.1
        author: 0.1
        editor: 0.1
        barry: 0.1
        peter: 0.1
        pyatt: 0.1
        ivor: 0.1
        jack: 0.1
        c: 0.1
        i: 0.1
        k: 0.1
      length: [21.5, 1.45]
      characters: {upper: 0.15, lower: 0.66, space: 0.12, other: 0.08}
      labels: {by: 1.0}
      size: 1.3
      styles: {largest: 1.0, dark: 1.0, alone: 0.2}
      offset: [80, 15]
      cut:
        after: {text: 'by ', required: true}
      taught: [['by ', 'C.I. Zulzberger, et al', '']]
    format:
      fill: 0.8
      distinct: 0.14
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words: {hardcover: 0.75, paperback: 0.25}
      length: [9.0, 1.0]
      characters: {upper: 0.11, lower: 0.89}
      size: 1.3
      styles: {largest: 1.0, bold: 1.0, dark: 1.0}
      offset: [214, 15]
      taught: [['', Hardcover, '']]
    price:
      fill: 0.7
      kinds: {price: 1.0}
      shapes: {$9: 1.0}
      length: [6.1, 1.11]
      characters: {digit: 0.67, other: 0.33}
      labels: {buy new: 1.0}
      class_words: {price: 1.0}
      styles: {alone: 1.0, bold: 1.0, red: 1.0}
      offset: [23, 86]
      taught: [['', $42.00, '']]
    used_price:
      fill: 0.9
      kinds: {price: 1.0}
      shapes: {$9: 1.0}
      length: [5.6, 1.09]
      characters: {digit: 0.64, other: 0.36}
      labels: {from: 1.0}
      class_words: {price: 1.0}
      styles: {red: 1.0}
      offset: [543, 75]
      taught: [['', $10.49, '']]
    cover:
      distinct: 0.44
      size: 4.31
      styles: {largest: 1.0, link: 1.0}
  relations:
    top(title, author): 1.0
    alignx(title, author): 1.0
    left(title, format): 0.38
    top(title, format): 1.0
    alignx(title, format): 0.62
    top(title, price): 1.0
    left(title, used_price): 0.78
    top(title, used_price): 1.0
    alignx(title, used_price): 0.22
    aligny(title, cover): 1.0
    alignx(author, title): 1.0
    left(author, format): 1.0
    aligny(author, format): 1.0
    top(author, price): 1.0
    left(author, used_price): 1.0
    top(author, used_price): 1.0
    aligny(author, cover): 1.0
    alignx(format, title): 0.62
    aligny(format, author): 1.0
    top(format, price): 1.0
    left(format, used_price): 1.0
    top(format, used_price): 1.0
    aligny(format, cover): 1.0
    left(price, title): 1.0
    left(price, author): 1.0
    left(price, format): 1.0
    left(price, used_price): 1.0
    aligny(price, used_price): 0.17
    alignx(price, cover): 1.0
    alignx(used_price, title): 0.22
    top(used_price, price): 0.83
    aligny(used_price, price): 0.17
    left(cover, title): 1.0
    aligny(cover, title): 1.0
    left(cover, author): 1.0
    aligny(cover, author): 1.0
    left(cover, format): 1.0
    aligny(cover, format): 1.0
    top(cover, price): 1.0
    alignx(cover, price): 1.0
    left(cover, used_price): 1.0
    top(cover, used_price): 1.0
  surroundings:
  - your gold box
  - 'search:'
  - so you'd like to...
  - dvd
  - 'sort by:'
  - american history
  - ': a list by forchewzee, student'
  - where's my stuff?
  - • view or change your orders in
  - • see our
  - an item (here's our
  - • forgot your password?
  - or
  - visit our help department
  - books search
  - magazines
  - bargain books
  - directory of all stores
  - united kingdom
  - france
  - shopping cart
  - investor relations
  - bottom of the page
  - amazon.com = low prices
  - 9-hour
  - minolta zoom 9c date 9mm camera
  - see details
  - privacy notice
  surrounding_length: 3359
  title: 'amazon.com: books search results: ambrose'
  known:
  - title: '68000 Assembly Language, Programming And Interfacing: A Unique Approach For The Beginner'
    author: Ambrose Barry
    format: Hardcover
    price: $115.00
    used_price: $25.00
  - title: Ambrose Bierce's Civil War
    author: Ambrose Bierce (Author)
    format: Hardcover
    price: $9.99
    used_price: $4.19
  - title: American Heritage New History of World War II
    author: C.I. Zulzberger, et al
    format: Hardcover
    price: $42.00
    used_price: $10.49
  - title: Annual Macabre 1999
    author: Jack Adrian (Editor), et al
    format: Hardcover
    price: $31.00
    used_price: $42.31
  template:
    record: body > p > table > tbody > tr > td > table > tbody > tr > td > p > span.small
    slots:
      title:
        unit: element
        cues:
          path: {span.small > table > tbody > tr > td > font > b > a: 1.0}
          place: {0.0.0.0.2: 1.0}
          look: {'13 bold rgb(0,51,153)': 1.0}
          before: {'9.': 1.0}
          after: {by: 1.0}
          opens: {ambrose: 0.12}
          shape: {A: 0.3}
          edges: {whole: 1.0}
          x: {'13': 0.6, '10': 0.3}
      author:
        unit: element
        cues:
          path: {span.small > table > tbody > tr > td > font > font: 1.0}
          place: {0.0.0.0.2: 1.0}
          look: {'13 plain rgb(0,0,0)': 1.0}
          after: {(: 0.8}
          opens: {by: 1.0}
          shape: {a. A: 0.4, a (A: 0.2}
          edges: {start: 0.8, whole: 0.2}
          x: {'13': 0.6, '10': 0.3}
      format:
        unit: element
        cues:
          path: {span.small > table > tbody > tr > td > font > b: 1.0}
          place: {0.0.0.0.2.0.1: 1.0}
          look: {'13 bold rgb(0,0,0)': 1.0}
          before: {et al (: 0.38, ambrose (: 0.38}
          after: {'-': 0.62, ): 0.38}
          opens: {hardcover: 0.22, paperback: 0.07}
          shape: {A: 1.0}
          edges: {middle: 1.0}
          x: {'31': 0.25}
      price:
        unit: element
        cues:
          path: {span.small > table > tbody > tr > td > table > tbody > tr > td.small > b.price: 1.0}
          place: {0.1.0.0.0.0.0.1.2: 0.86}
          look: {'10 bold rgb(153,0,0)': 1.0}
          before: {'buy new:': 1.0}
          after: {used: 0.86}
          opens: {$9: 0.3}
          shape: {price: 1.0}
          edges: {whole: 1.0}
          x: {'5': 1.0}
      used_price:
        unit: element
        cues:
          path: {span.small > table > tbody > tr > td > span.price: 1.0}
          place: {0.1.0.0.1.1: 1.0}
          look: {'10 plain rgb(153,0,0)': 1.0}
          before: {from: 1.0}
          after: {'|': 1.0}
          opens: {$9: 0.3}
          shape: {price: 1.0}
          edges: {end: 1.0}
          x: {'70': 1.0}
      cover:
        unit: image
        cues:
          path: {span.small > table > tbody > tr > td > a > img: 1.0}
          place: {0.0.0.0.1: 1.0}
          look: {image 7 6: 0.6, image 6 7: 0.4}
          before: {'9.': 1.0}
          after: {ambrose: 0.4}
          opens: {? '' : 0.3}
          edges: {? '' : 1.0}
          x: {'3': 1.0}
- records: 23
  profiles:
    title:
      distinct: 0.95
      kinds: {text: 1.0}
      shapes:
        A 9, 9a9-9A (9: 0.13
        A 9 A (A), A (: 0.09
        'A 9 A 9 (A) | ': 0.09
        'A 9 A 9 9A 9" ': 0.09
        A 9" A | A & A: 0.09
        A 9, A 9 9A (9: 0.09
        A 9, A 9 9A, 9: 0.09
        A 9 (9), 9a,A9: 0.04
      words:
        gb: 1.0
        laptop: 0.91
        ssd: 0.91
        kg: 0.83
        office: 0.74
        fhd: 0.65
        light: 0.57
        cm: 0.57
        m: 0.57
        u: 0.57
        windows: 0.48
        basic: 0.48
        home: 0.48
        thin: 0.48
        ram: 0.48
        silver: 0.43
        win: 0.43
        intel: 0.39
        core: 0.39
        hp: 0.39
        amd: 0.35
        ryzen: 0.3
        gen: 0.3
        camera: 0.26
        lpddr: 0.26
        year: 0.26
        ai: 0.26
        yr: 0.26
        x: 0.26
        vivobook: 0.22
      length: [186.9, 1.11]
      characters: {upper: 0.21, lower: 0.37, digit: 0.16, space: 0.15, other: 0.1}
      class_words:
        instruction: 1.0
        desktop: 1.0
        padding: 1.0
        recipe: 1.0
        clamp: 1.0
        style: 1.0
        title: 1.0
        line: 1.0
      url_shapes: {'/*/dp/*/*?crid': 0.75, '/sspa/*?ie': 0.25}
      size: 1.29
      styles: {heading: 1.0, alone: 1.0, dark: 1.0, link: 1.0, first: 0.75}
      offset: [263, 0]
      taught:
      - - ''
        - HP OmniBook 5 OLED (Previously Pavilion), Snapdragon X Processor (16GB LPDDR5x, 512GB SSD) 2K, 14''/35.6cm, Win11, M365 Basic(1yr)* Office24, Silver, 1.35kg, he0014QU, Light-Weight, Next-Gen AI Laptop
        - ''
    price:
      distinct: 0.95
      kinds: {price: 1.0}
      shapes: {₹9: 1.0}
      length: [7.0, 1.0]
      characters: {digit: 0.71, other: 0.29}
      class_words:
        instruction: 1.0
        underline: 1.0
        recipe: 1.0
        hover: 1.0
        micro: 1.0
        price: 1.0
        style: 1.0
        whole: 1.0
      url_shapes: {'/*/dp/*/*?crid': 0.75, '/sspa/*?ie': 0.25}
      size: 2.0
      styles: {largest: 1.0, dark: 1.0, link: 1.0}
      offset: [263, 98]
      taught: [['', '₹66,990', '']]
    cover:
      class_words:
        component: 1.0
        relative: 1.0
        outline: 1.0
        overlay: 1.0
        padding: 1.0
        product: 1.0
        expand: 1.0
        height: 1.0
      size: 15.19
      styles: {largest: 1.0, link: 1.0}
      offset: [0, 13]
  relations:
    top(title, price): 0.96
    alignx(title, price): 0.96
    aligny(title, price): 0.04
    top(title, cover): 0.04
    aligny(title, cover): 0.91
    left(price, title): 0.04
    alignx(price, title): 0.96
    aligny(price, title): 0.04
    aligny(price, cover): 0.96
    left(cover, title): 1.0
    top(cover, title): 0.04
    aligny(cover, title): 0.91
    left(cover, price): 1.0
    top(cover, price): 0.04
    aligny(cover, price): 0.96
  surroundings:
  - .in
  - mobiles
  - books
  - video games
  - 'sort by:'
  - up to 9% back with amazon pay icici card
  - laptop i9
  - popular shopping ideas
  - brands
  - over ₹9
  - cpu manufacturer
  - emmc
  - mac os
  - 9 to 9 h
  - hd audio
  - 9 to 9 kg
  - discount
  - touchscreen with stylus support
  - availability
  - laptop type
  - mechanical
  - lithium ion
  - hard disk interface
  - press releases
  - amazon global selling
  - 9% purchase protection
  - computing services
  - everything for
  surrounding_length: 4844
  title: 'amazon.in : laptops'
  notices: [9 - 9 gb]
  known:
  - title: HP OmniBook 5 OLED (Previously Pavilion), Snapdragon X Processor (16GB LPDDR5x, 512GB SSD) 2K, 14''/35.6cm, Win11, M365 Basic(1yr)* Office24, Silver, 1.35kg, he0014QU, Light-Weight, Next-Gen AI Laptop
    price: ₹66,990
  - title: EBook 11.6" HD Laptop | Best Student & Office Work Laptop | Celeron N4020 | 4GB DDR4 | 128GB eMMC + M.2 SSD Expandable Slot | Win 11 Home |31Wh Battery | UHD Graphics 600 | Black
    price: ₹10,990
  - title: Lenovo IdeaPad Slim 5 Intel Core Ultra 5 125H 16" (40.6cm) WUXGA-IPS 300Nits Thin & Light Laptop (16GB RAM/1TB SSD/AI PC/Windows 11/Office Home 2024/FHD+IR Camera/1Yr ADP Free/Grey/1.8Kg), 83DC0096IN
    price: ₹75,990
  - title: HP 15, 13th Gen Intel Core i5-1334U Laptop (12GB DDR4,512GB SSD) Anti-Glare,Micro-Edge,15.6''/39.6cm, FHD, Win11,M365,Office24, Silver,1.59kg, Iris Xe Graphics, FHD Camera w/Privacy Shutter, fd0575TU
    price: ₹51,990
  template:
    record: body > div.a-page > div.search > div.s-desktop-content.s-desktop-width-max.s-opposite-dir.s-wide-grid-style.sg-row > div.s-matching-dir.sg-col.sg-col-4-of-4.sg-col-8-of-8 > div.sg-col-inner > span.rush-component.s-latency-cf-section > div.s-main-slot.s-result-list.s-search-results.sg-row > div.AdHolder.s-asin.s-result-item.s-widget-spacing-small.sg-col.sg-col-4-of-4.sg-col-8-of-8 > div.sg-col-inner > div.celwidget.s-spacing-small.s-widget-container.s-widget-container-height-small.slot_MAIN.template_SEARCH_RESULTS.widgetId_search-results_1 > div.rush-component > div.rush-component.s-featured-result-item > span.a-declarative > div.aok-relative.asin-faceout-container.desktop-list-view.puis.puis-card-border.puis-card-container.puis-include-content-margin.s-card-container.s-latency-cf-section.s-overflow-hidden > div.a-section > div.puisg-row
    slots:
      title:
        unit: element
        cues:
          path:
            ? div.puis-list-col-right.puisg-col.puisg-col-4-of-4.puisg-col-4-of-8 > div.puisg-col-inner > div.a-section.a-spacing-small.a-spacing-top-small > div.a-section.a-spacing-none.puis-desktop-list-title-instructions-style.puis-padding-right-small.s-title-instructions-style.title-recipe > a.a-link-normal.a-text-normal.puis-line-clamp-3-for-col-4-and-8.s-line-clamp-2.s-link-style > h2.a-color-base.a-size-medium.a-spacing-none.a-text-normal
            : 0.96
            ? ol.a-carousel > li.a-carousel-card > div.s-result-item.sg-col.sg-col-4-of-4.sg-col-4-of-8 > div.sg-col-inner > div.rush-component.s-expand-height > span.a-declarative > div.aok-relative.asin-faceout-container.puis.puis-card-border.puis-card-container.puis-expand-height.puis-include-content-margin.s-card-container.s-overflow-hidden > div.a-section.a-spacing-base.desktop-grid-content-view > div.a-section.a-spacing-small.puis-padding-left-small.puis-padding-right-small > div.a-section.a-spacing-none.a-spacing-top-small.s-title-instructions-style.title-recipe > a.a-link-normal.a-text-normal.s-line-clamp-4.s-link-style > h2.a-color-base.a-size-base-plus.a-spacing-none.a-text-normal
            : 0.04
          place: {'1': 0.96}
          look: {'18 plain rgb(15,17,17)': 0.96, '16 plain rgb(15,17,17)': 0.04}
          before: {'|': 0.65, sponsored: 0.26}
          after: {'9': 0.96}
          opens: {hp: 0.12, asus: 0.07, lenovo: 0.05, primebook: 0.03}
          shape: {'A 9 ': 0.43, 'A 9,': 0.3, A9 A: 0.09, A 9": 0.09}
          edges: {whole: 1.0}
          x: {'34': 0.96}
      price:
        unit: element
        cues:
          path:
            ? div.puis-list-col-right.puisg-col.puisg-col-4-of-4.puisg-col-4-of-8 > div.puisg-col-inner > div.a-section.a-spacing-small.a-spacing-top-small > div.puis-desktop-list-row.puisg-row > div.puisg-col.puisg-col-4-of-4.puisg-col-4-of-8 > div.puisg-col-inner > div.a-section.a-spacing-none.a-spacing-top-micro.price-recipe.puis-price-instructions-style > div.a-color-base.a-row.a-size-base > div.a-row > a.a-link-normal.a-text-normal.s-link-style.s-no-hover.s-underline-link-text.s-underline-text > span.a-price
            : 0.96
            ? ol.a-carousel > li.a-carousel-card > div.s-result-item.sg-col.sg-col-4-of-4.sg-col-4-of-8 > div.sg-col-inner > div.rush-component.s-expand-height > span.a-declarative > div.aok-relative.asin-faceout-container.puis.puis-card-border.puis-card-container.puis-expand-height.puis-include-content-margin.s-card-container.s-overflow-hidden > div.a-section.a-spacing-base.desktop-grid-content-view > div.a-section.a-spacing-small.puis-padding-left-small.puis-padding-right-small > div.a-section.a-spacing-none.a-spacing-top-small.price-recipe.s-price-instructions-style > div.a-color-base.a-row.a-size-base > div.a-row > a.a-link-normal.a-text-normal.s-link-style.s-no-hover.s-underline-link-text.s-underline-text > span.a-price
            : 0.04
          place: {1.0.0.2: 0.91}
          look: {'28 plain rgb(15,17,17)': 1.0}
          before: {bought in past month: 0.83, (9): 0.09}
          after: {'m.r.p:': 1.0}
          opens: {₹9: 0.3}
          shape: {price: 1.0}
          edges: {start: 1.0}
          x: {'34': 0.96}
        inner: [span.a-price-symbol, span.a-price-whole]
      cover:
        unit: image
        cues:
          path:
            ? div.puis-list-col-left.puisg-col.puisg-col-4-of-4.puisg-col-4-of-8 > div.puisg-col-inner > div.aok-relative.image-container.puis.puis-flex-expand-height.puis-image-overlay-grey.s-image-overlay-grey.s-padding-left-small.s-padding-right-small.s-product-image-container.s-text-center > div.aok-relative > span.rush-component > a.a-link-normal.s-no-outline > div.a-section.aok-relative.s-image-fixed-height > img.s-image
            : 0.96
            ? ol.a-carousel > li.a-carousel-card > div.s-result-item.sg-col.sg-col-4-of-4.sg-col-4-of-8 > div.sg-col-inner > div.rush-component.s-expand-height > span.a-declarative > div.aok-relative.asin-faceout-container.puis.puis-card-border.puis-card-container.puis-expand-height.puis-include-content-margin.s-card-container.s-overflow-hidden > div.a-section.a-spacing-base.desktop-grid-content-view > div.aok-relative.image-container.puis.puis-image-overlay-grey.puis-spacing-small.s-height-equalized.s-image-overlay-grey.s-padding-left-small.s-padding-right-small.s-product-image-container.s-text-center > span.rush-component > a.a-link-normal.s-no-outline > div.a-section.aok-relative.s-image-square-aspect > img.s-image
            : 0.04
          place: {0.0.1: 0.96}
          look: {image 8 8: 1.0}
          before: {'|': 0.96}
          after: {sponsored: 0.26, hp: 0.26, asus: 0.22, lenovo: 0.09}
          opens: {? '' : 0.3}
          edges: {? '' : 1.0}
          x: {'1': 1.0}
