(** Polynomials of low degree with the sign, or the zeros, of a product of atoms.
    The obvious ones fail where the product is 0/0 and its lowest terms are not,
    but a divisor of each serves everywhere. *)
From mathcomp Require Import all_ssreflect all_algebra ring.
From GJ Require Import Gauss.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Witness.
Variables (A : idomainType) (R : realFieldType).
Hypothesis reducing : has_lowest_terms A.
Implicit Types (at_point : {rmorphism A -> R}) (top bottom : A).

Definition part (w h : A) := exists2 q, q != 0 & h = w * q.

Lemma coprime_power (n0 d0 c : A) k : lowest_terms n0 d0 -> divides n0 (c * d0 ^+ k) -> divides n0 c.
Proof.
move=> lowest; elim: k => [|k IH [q]]; first by rewrite mulr1.
by rewrite exprSr mulrA => /lowest [g [eq_g _]]; apply: IH; exists g.
Qed.

(** The greatest common divisor keeps the zeros that [Z] gives to [top]. *)
Lemma shared_zeros top c Z k : Z != 0 -> divides top (c * Z ^+ k) ->
  exists z, [/\ part z Z, divides z top & forall at_point, at_point top = 0 -> at_point c * at_point z = 0].
Proof.
move=> nonzero [q eq_q]; have [t0 [Z0 [z [eq_top eq_Z lowest]]]] := reducing top Z.
exists z; split; [exists Z0 | by exists t0; rewrite mulrC |]; first last.
- have [p eq_p] : divides t0 (c * z ^+ k).
    apply: (@coprime_power _ _ _ k lowest); exists (z * q).
    by rewrite mulrA -eq_top -eq_q eq_Z exprMn mulrAC mulrA.
  move=> at_point /eqP; rewrite eq_top rmorphM mulf_eq0 => /orP[] /eqP zero; last by rewrite zero mulr0.
  have /eqP := congr1 at_point eq_p; rewrite !rmorphM zero mul0r rmorphX mulf_eq0 expf_eq0.
  by case/orP=> [|/andP[_]] /eqP ->; rewrite ?mul0r ?mulr0.
- by rewrite mulrC.
by apply: contra_neq nonzero => zero; rewrite eq_Z zero mul0r.
Qed.

Theorem zero_witness top Z k : (Z = 0 -> top = 0) -> divides top (Z ^+ k) ->
  exists2 z, part z Z & forall at_point, (at_point z == 0) = (at_point top == 0).
Proof.
have [-> /(_ erefl) -> _|nonzero _] := eqVneq Z 0; first by exists 0 => //; exists 1; rewrite ?oner_neq0 ?mul0r.
rewrite -[_ ^+ _]mul1r => /(shared_zeros nonzero) [z [is_part [q eq_top] zeros]]; exists z => // at_point.
by apply/eqP/eqP => [zero|/zeros]; [rewrite eq_top rmorphM zero mul0r | rewrite rmorph1 mul1r].
Qed.

Lemma lowest_squares (n0 d0 T h : A) :
  lowest_terms n0 d0 -> T * d0 * d0 = n0 * (n0 * h) -> exists m, T = n0 * (n0 * m) /\ h = d0 * (d0 * m).
Proof.
move=> lowest /lowest [p [/lowest [p' [-> ->]] cross]].
have [|q [eq_q ->]] := lowest (d0 * p') h; first by rewrite cross mulrC.
by have [|m [-> ->]] := lowest p' q; [rewrite mulrC | exists m].
Qed.

Theorem sign_witness top bottom g h M k :
  g != 0 -> top * g * (bottom * g) = h * M ^+ 2 -> divides top (h ^+ k) ->
  exists2 w, part w h & forall at_point, at_point bottom != 0 ->
    Num.sg (at_point w) = Num.sg (at_point top / at_point bottom).
Proof.
move=> nonzero cross top_h; have [M0 [g0 [e [eq_M eq_g lowest]]]] := reducing M g.
have := nonzero; rewrite eq_g mulf_eq0 negb_or => /andP[g0_0 e0].
have [|m [eq_T eq_h]] := @lowest_squares _ _ (top * bottom) h lowest.
  apply: (mulIf (mulf_neq0 e0 e0)); transitivity (top * g * (bottom * g)); first by rewrite eq_g; ring.
  by rewrite cross eq_M; ring.
have [|z [[q q0 eq_g0] [t0 eq_top] zeros]] := @shared_zeros top (m ^+ k) g0 (k + k) g0_0.
  by move: top_h; rewrite eq_h exprD -!exprMn [m * _]mulrC mulrA.
exists (m * z ^+ 2); first by exists (q * q); rewrite ?mulf_neq0 // eq_h eq_g0; ring.
move=> at_point bottom0; have [zero|top0] := eqVneq (at_point top) 0.
  rewrite zero mul0r; have /eqP := zeros _ zero; rewrite rmorphM !rmorphX mulf_eq0 expf_eq0.
  by case/orP=> [/andP[_]|] /eqP ->; rewrite ?expr2 !(mul0r, mulr0).
have square (x y : R) : y != 0 -> Num.sg (x * y ^+ 2) = Num.sg x.
  by move=> y0; rewrite sgrM sgrX sqr_sg y0 mulr1.
have factor p a b : p = a * b -> at_point p != 0 -> at_point a != 0.
  by move=> ->; rewrite rmorphM mulf_eq0 negb_or => /andP[].
rewrite rmorphM rmorphX square ?(factor _ _ _ eq_top) // sgrM sgrV -sgrM -rmorphM eq_T.
rewrite mulrA mulrC -expr2 rmorphM rmorphX square // (factor _ _ _ eq_T) //.
by rewrite rmorphM mulf_neq0.
Qed.

Lemma divides_power (I : finType) (atom : I -> A) (e f : I -> nat) : (forall i, 0 < e i -> 0 < f i)%N ->
  divides (\prod_i atom i ^+ e i) ((\prod_i atom i ^+ f i) ^+ \sum_i e i).
Proof.
move=> occurs; exists (\prod_i atom i ^+ (f i * (\sum_j e j) - e i)).
rewrite -big_split -prodrXl; apply: eq_bigr => i _; rewrite /= -exprD -exprM subnKC //.
have [-> //|/occurs positive] := posnP (e i).
by rewrite (leq_trans _ (leq_pmull _ positive)) // (bigD1 i) //= leq_addr.
Qed.
End Witness.
