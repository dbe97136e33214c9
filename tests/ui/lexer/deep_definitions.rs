lexlane::lexer! {
    struct Deep;
    let aa = ab; let ab = ac; let ac = ad; let ad = ae; let ae = af; let af = ag; let ag = ah;
    let ah = ai; let ai = aj; let aj = ak; let ak = al; let al = am; let am = an; let an = ao;
    let ao = ap; let ap = aq; let aq = ar; let ar = at; let at = au; let au = av; let av = aw;
    let aw = ax; let ax = ay; let ay = az; let az = ba; let ba = bb; let bb = bc; let bc = bd;
    let bd = be; let be = bf; let bf = bg; let bg = bh; let bh = bi; let bi = bj; let bj = bk;
    let bk = bl; let bl = bm; let bm = bn; let bn = bo; let bo = bp; let bp = bq; let bq = br;
    let br = bs; let bs = bt; let bt = bu; let bu = bv; let bv = bw; let bw = bx; let bx = by;
    let by = bz; let bz = ca; let ca = cb; let cb = cc; let cc = cd; let cd = ce; let ce = cf;
    let cf = cg; let cg = ch; let ch = ci; let ci = cj; let cj = ck; let ck = cl; let cl = cm;
    let cm = cn; let cn = co; let co = cp; let cp = cq; let cq = cr; let cr = cs; let cs = ct;
    let ct = cu; let cu = cv; let cv = cw; let cw = cx; let cx = cy; let cy = cz; let cz = da;
    let da = db; let db = dc; let dc = dd; let dd = de; let de = df; let df = dg; let dg = dh;
    let dh = di; let di = dj; let dj = dk; let dk = dl; let dl = dm; let dm = dn; let dn = dp;
    let dp = dq; let dq = dr; let dr = ds; let ds = dt; let dt = du; let du = dv; let dv = dw;
    let dw = dx; let dx = dy; let dy = dz; let dz = ea; let ea = eb; let eb = ec; let ec = ed;
    let ed = ee; let ee = ef; let ef = eg; let eg = eh; let eh = ei; let ei = ej; let ej = ek;
    let ek = el; let el = em; let em = en; let en = eo; let eo = ep; let ep = eq; let eq = er;
    let er = es; let es = et; let et = eu; let eu = ev; let ev = ew; let ew = ex; let ex = ey;
    let ey = ez; let ez = fa; let fa = fb; let fb = fc; let fc = fd; let fd = fe; let fe = ff;
    let ff = fg; let fg = fh; let fh = fi; let fi = fj; let fj = fk; let fk = fl; let fl = fm;
    let fm = fo; let fo = fp; let fp = fq; let fq = fr; let fr = fs; let fs = ft; let ft = fu;
    let fu = fv; let fv = fw; let fw = fx; let fx = fy; let fy = fz; let fz = ga; let ga = gb;
    let gb = gc; let gc = gd; let gd = ge; let ge = gf; let gf = gg; let gg = gh; let gh = gi;
    let gi = gj; let gj = gk; let gk = gl; let gl = gm; let gm = gn; let gn = go; let go = gp;
    let gp = gq; let gq = gr; let gr = gs; let gs = gt; let gt = gu; let gu = gv; let gv = gw;
    let gw = gx; let gx = gy; let gy = gz; let gz = ha; let ha = hb; let hb = hc; let hc = hd;
    let hd = he; let he = hf; let hf = hg; let hg = hh; let hh = hi; let hi = hj; let hj = hk;
    let hk = hl; let hl = hm; let hm = hn; let hn = ho; let ho = hp; let hp = hq; let hq = hr;
    let hr = hs; let hs = ht; let ht = hu; let hu = hv; let hv = hw; let hw = hx;
    let hx = "x";
    aa => (),
}

fn main() {}
