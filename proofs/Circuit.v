(** The rules for the circuit, put together: wherever an entry is computed, it is
    its coefficient times one fraction, whose degrees are within the weights. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Factored Gauss Evidence Sets.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.
Local Notation "p %:F" := (FracField.tofrac p).

Section Circuit.
Variables (n : nat) (K : idomainType) (of_rat : {rmorphism rat -> K}).
Variables (Name : Type) (named : Name -> {mpoly K[n]}) (E : evidence Name).
Variables (atoms : nat) (atom : 'I_atoms -> {mpoly K[n]}) (bound : 'I_atoms -> nat).
Variables (Product : finType) (F : forms Product) (exponents : Product -> 'I_atoms -> int).
Local Notation factored := (factored [finType of 'I_atoms]).
Local Notation sum_atom := (sum_atom of_rat atom).
Implicit Types v w z : factored.

Definition monomial u : factored := Factored 1 (exponents u).
Definition form e : factored := Factored (coefficient F e) (exponents (product F e)).
Definition above u := positive_weight bound (monomial u).
Definition below u := negative_weight bound (monomial u).
Definition two v w (j : 'I_2) := if j == ord0 then v else w.

(** The checker reads the degree of a variable or a written polynomial. Any
    other atom is a multiple of a sum of earlier ones, and is never expanded. *)
Definition atom_checked (a : 'I_atoms) :=
  (degree (atom a) <= bound a)%N \/
  exists c v w, [/\ atom a = c%:MP * sum_atom (two v w),
    forall j i, exponent (two v w j) i != 0 -> (i < a)%N &
    forall j, (positive_weight bound (cofactor (two v w) j) <= bound a)%N].

Inductive sums v w : factored -> Prop :=
  | SumsRight : constant v = 0 -> sums v w w
  | SumsLeft : constant w = 0 -> sums v w v
  | SumsAlike : exponent v =1 exponent w -> sums v w (Factored (constant v + constant w) (exponent v))
  | SumsAtom m a : sum_atom (two v w) = (of_rat m)%:MP * atom a ->
      sums v w (times (common (two v w)) (times (of_constant _ m) (of_atom a))).

Inductive derives : entry Name -> factored -> Prop :=
  | DerivesNumber q : derives (Number _ q) (of_constant _ q)
  | DerivesNamed x a : atom a = named x -> derives (Named x) (of_atom a)
  | DerivesAdd a b z : sums (form a) (form b) z -> derives (Apply _ Add a b) z
  | DerivesSubtract a b z : sums (form a) (negate (form b)) z -> derives (Apply _ Subtract a b) z
  | DerivesMultiply a b : derives (Apply _ Multiply a b) (times (form a) (form b))
  | DerivesDivide a b : derives (Apply _ Divide a b) (over (form a) (form b))
  | DerivesPower a b (k : int) : product F b = empty F -> coefficient F b = k%:~R ->
      derives (Apply _ Power a b) (power (form a) k)
  | DerivesRewrite d z parts whole k : derives d z ->
      (forall i, 0 <= exponent parts i) -> numerator of_rat atom parts = atom whole -> atom whole != 0 ->
      derives d (times z (power (over parts (of_atom whole)) k)).

Record circuit_checked : Prop := CircuitChecked {
  atoms_checked : forall a, atom_checked a;
  empty_exponents : forall i, exponents (empty F) i = 0;
  free_weights : forall u, free F u = (above u + below u == 0)%N;
  zero_empty : forall e, coefficient F e = 0 -> product F e = empty F;
  entry_derived : forall e d, entry_at E e = Some d -> exists z,
    [/\ derives d z, constant z = coefficient F e &
        coefficient F e != 0 -> exponent z =1 exponents (product F e)];
  same_form : forall e e', same E e = Some e' ->
    coefficient F e' = coefficient F e /\ product F e' = product F e }.

Hypothesis checked : circuit_checked.

Theorem atom_degree a : (degree (atom a) <= bound a)%N.
Proof.
have [k] := ubnP a; elim: k a => // k IH a /ltnSE le_ak.
have [//|[c [v [w [-> earlier weights]]]]] := atoms_checked checked a.
rewrite (leq_trans (degree_mul_le _ _)) // degree_constant add0n.
apply: leq_trans (sum_atom_degree of_rat (bound := bound) _) _; last exact/bigmax_leqP.
by move=> j i /earlier lt_ia; apply/IH/(leq_trans lt_ia).
Qed.

Variable R : realFieldType.
Local Notation fraction := {fraction {mpoly K[n]}}.
Local Notation embed := [rmorphism of @FracField.tofrac [idomainType of {mpoly K[n]}]].
Local Notation represents := (represents of_rat atom embed).

Section AtPoint.
Variable at_point : {rmorphism {mpoly K[n]} -> R}.

(** Some way to write the rational function [f] is defined at the point, and gives [r].
    After a rewrite, an entry's own form may be 0/0 there. *)
Definition gives (f : fraction) (r : R) :=
  exists N D, [/\ at_point D != 0, f * D%:F = N%:F & r * at_point D = at_point N].

Lemma gives_polynomial N : gives N%:F (at_point N).
Proof. by exists N, 1; rewrite !rmorph1 !mulr1 oner_neq0. Qed.

Lemma gives_number q : gives (ratr q) (ratr q).
Proof.
rewrite -(fmorph_eq_rat [rmorphism of embed \o (@mpolyC n K \o of_rat)]).
rewrite -(fmorph_eq_rat [rmorphism of at_point \o (@mpolyC n K \o of_rat)]).
exact: gives_polynomial.
Qed.

Lemma gives_one : gives 1 1.
Proof. by have := gives_polynomial 1; rewrite !rmorph1. Qed.

Lemma gives_zero : gives 0 0.
Proof. by have := gives_polynomial 0; rewrite !rmorph0. Qed.

Lemma gives_functional f r r' : gives f r -> gives f r' -> r = r'.
Proof.
move=> [N [D [D0 fN rN]]] [N' [D' [D0' fN' rN']]]; apply: (mulIf D0); apply: (mulIf D0').
rewrite rN mulrAC rN' -!rmorphM; congr (at_point _); apply/eqP.
by rewrite -tofrac_eq !rmorphM /= -fN -fN' mulrAC.
Qed.

Lemma gives_add f g x y : gives f x -> gives g y -> gives (f + g) (x + y).
Proof.
move=> [N [D [D0 fN xN]]] [N' [D' [D0' gN yN]]]; exists (N * D' + N' * D), (D * D').
by rewrite !rmorphD !rmorphM /= -fN -gN -xN -yN mulf_neq0 // !mulrDl !mulrA ![_ * _ * D%:F]mulrAC
  ![_ * _ * at_point D]mulrAC.
Qed.

Lemma gives_mul f g x y : gives f x -> gives g y -> gives (f * g) (x * y).
Proof.
move=> [N [D [D0 fN xN]]] [N' [D' [D0' gN yN]]]; exists (N * N'), (D * D').
by rewrite !rmorphM /= -fN -gN -xN -yN mulf_neq0 //; split=> //; apply: mulrACA.
Qed.

Lemma gives_opp f x : gives f x -> gives (- f) (- x).
Proof. by move=> [N [D [D0 fN xN]]]; exists (- N), D; rewrite !rmorphN !mulNr fN xN. Qed.

Lemma gives_nonzero f x : gives f x -> x != 0 -> f != 0.
Proof. by move=> fx; apply: contra_neq => f0; apply: gives_functional gives_zero; rewrite -f0. Qed.

Lemma gives_inverse f x : gives f x -> x != 0 -> gives f^-1 x^-1.
Proof.
move=> fx x0; have f0 := gives_nonzero fx x0; have [N [D [D0 fN xN]]] := fx.
by exists D, N; rewrite -fN -xN !mulKf // mulf_neq0.
Qed.

Lemma gives_power f x (k : int) : gives f x -> (k < 0 -> x != 0) -> gives (f ^ k) (x ^ k).
Proof.
move=> fx; have natural j : gives (f ^+ j) (x ^+ j).
  by elim: j => [|j IH]; [apply: gives_one | rewrite !exprS; apply: gives_mul].
case: k => [k _|k /(_ isT) x0]; first exact: natural.
exact: gives_inverse (natural _) (expf_neq0 _ x0).
Qed.

(** The invariant: a form equals its entry as a rational function. *)
Definition stands v r := exists2 f, represents v f & gives f r.

Lemma standing v f r : represents v f -> gives f r -> stands v r.
Proof. by exists f. Qed.

Lemma stands_number q : stands (of_constant _ q) (ratr q).
Proof. by exists (ratr q); [apply: constant_rule | apply: gives_number]. Qed.

Lemma stands_eq v w r : constant v = constant w -> exponent v =1 exponent w -> stands v r -> stands w r.
Proof. by move=> eq_c eq_e [f /(represents_eq eq_c eq_e)]; exists f. Qed.

Lemma stands_times v w x y : stands v x -> stands w y -> stands (times v w) (x * y).
Proof. by move=> [f vf fx] [g wg gy]; exists (f * g); [apply: product_rule | apply: gives_mul]. Qed.

Lemma stands_functional v x y : stands v x -> stands v y -> x = y.
Proof. by move=> [_ [_ ->] vx] [_ [_ ->]]; apply: gives_functional. Qed.

Lemma stands_zero v r : constant v = 0 -> stands v r -> r = 0.
Proof.
move=> zero [_ [_ ->]]; rewrite /value zero !rmorph0 mul0r => /gives_functional; apply.
exact: gives_zero.
Qed.

Lemma stands_sum v w z x y : sums v w z -> stands v x -> stands w y -> stands z (x + y).
Proof.
case=> [zero /(stands_zero zero) ->|zero vx /(stands_zero zero) ->||]; rewrite ?add0r ?addr0 //.
  move=> alike [f [dv ->] fx] [g [_ ->] gy]; apply: standing (gives_add fx gy); split=> //.
  rewrite /value /= !rmorphD mulrDl; congr (_ + _ * _).
  by apply: eq_bigr => i _; rewrite alike.
move=> m a expands [f vf fx] [g wg gy]; apply: standing (gives_add fx gy).
have -> : f + g = \sum_(j < 2) (if j == ord0 then f else g) by rewrite big_ord_recl big_ord1.
apply: factored_sum_rule => [j|]; first by rewrite /two; case: ifP.
rewrite expands rmorphM; apply: product_rule (atom_rule _ _ _ _).
by have := constant_rule of_rat atom embed m;
  rewrite -(fmorph_eq_rat [rmorphism of embed \o (@mpolyC n K \o of_rat)]).
Qed.

Variable point : Name -> R.
Hypothesis at_named : forall x, at_point (named x) = point x.

Definition entry_value d r :=
  match d with
  | Number q => r = ratr q
  | Named x => r = point x
  | Apply o a b => exists x y, [/\ stands (form a) x, stands (form b) y & applies o x y r]
  end.

Lemma derived_stands d z r : derives d z -> entry_value d r -> stands z r.
Proof.
elim=> {d z} /=.
- by move=> q ->; apply: stands_number.
- move=> x a eq_a ->; rewrite -at_named -eq_a.
  exact: standing (atom_rule _ _ _ _) (gives_polynomial _).
- by move=> a b z sum [x [y [ax b_y ->]]]; apply: stands_sum sum ax b_y.
- move=> a b z sum [x [y [ax [g bg gy] ->]]]; apply: stands_sum sum ax _.
  exact: standing (negation_rule bg) (gives_opp gy).
- by move=> a b [x [y [ax b_y ->]]]; apply: stands_times.
- move=> a b [x [y [[f af fx] [g bg gy] [y0 ->]]]].
  exact: standing (quotient_rule af bg (gives_nonzero gy y0)) (gives_mul fx (gives_inverse gy y0)).
- move=> a b k is_empty eq_k [x [y [[f af fx] b_y [k' [eq_y nonzero ->]]]]].
  suff -> : k = k'.
    apply: standing (power_rule af _) (gives_power fx nonzero).
    by move=> /nonzero; apply: gives_nonzero.
  apply: (@intr_inj R); rewrite -eq_y -ratr_int; apply: stands_functional b_y.
  by apply: stands_eq (stands_number _) => //= i; rewrite is_empty (empty_exponents checked).
move=> d z parts whole k _ IH natural multiplies nonzero /IH zr.
rewrite -[r]mulr1; apply: stands_times zr _; apply: standing gives_one.
rewrite -(exp1rz _ k); apply: power_rule (fun=> oner_neq0 _).
have whole0 : embed (atom whole) != 0 by rewrite tofrac_eq0.
rewrite -(divff whole0) -{1}multiplies.
exact: quotient_rule (polynomial_rule _ _ _ natural) (atom_rule _ _ _ _) whole0.
Qed.

Theorem computed_stands e r : computes E point e r -> stands (form e) r.
Proof.
have own e' d r' : entry_at E e' = Some d -> entry_value d r' -> stands (form e') r'.
  move=> /(entry_derived checked) [z [dz eq_c eq_e]] /(derived_stands dz).
  have [zero|/eq_e alike] := eqVneq (coefficient F e') 0; last exact: (@stands_eq z (form e')).
  move=> /(stands_zero (etrans eq_c zero)) ->; rewrite -(rmorph0 [rmorphism of @ratr R]).
  apply: stands_eq (stands_number _) => //= i.
  by rewrite (zero_empty checked zero) (empty_exponents checked).
elim=> {e r} [e q /own|e x /own|e o a b x y z /own rule _ ax _ b_y xyz|e e' r]; try by apply.
  by apply: rule; exists x, y.
by rewrite /form => /(same_form checked) [-> ->].
Qed.

Lemma empty_stands : stands (monomial (empty F)) 1.
Proof.
rewrite -(rmorph1 [rmorphism of @ratr R]).
by apply: stands_eq (stands_number _) => //= i; rewrite (empty_exponents checked).
Qed.

Lemma product_stands e r : computes E point e r ->
  exists2 y, stands (monomial (product F e)) y & r = ratr (coefficient F e) * y.
Proof.
move=> /computed_stands er; have [zero|nonzero] := eqVneq (coefficient F e) 0.
  exists 1; last by rewrite (@stands_zero (form e) r) // zero rmorph0 mul0r.
  by rewrite (zero_empty checked zero); apply: empty_stands.
exists (ratr (coefficient F e)^-1 * r); last by rewrite fmorphV mulVKf // fmorph_eq0.
by apply: stands_eq (stands_times (stands_number _) er) => [|i] /=; rewrite ?mulVf ?add0r.
Qed.
End AtPoint.

Hypothesis coefficients_reduce : has_lowest_terms K.

(** [bottom] is 0 for a product that never has a value. *)
Definition cancels_to u (top bottom : {mpoly K[n]}) := bottom = 0 \/
  exists2 g, g != 0 & numerator of_rat atom (monomial u) = top * g /\ denominator atom (monomial u) = bottom * g.

(** One pair of polynomials serves a product at every point where it has a value. *)
Lemma product_fraction u : exists fraction : {mpoly K[n]} * {mpoly K[n]},
  [/\ (degree fraction.1 <= above u)%N, (degree fraction.2 <= below u)%N, cancels_to u fraction.1 fraction.2 &
      forall at_point r, stands at_point (monomial u) r ->
        at_point fraction.2 != 0 /\ r = at_point fraction.1 / at_point fraction.2].
Proof.
set N := numerator of_rat atom (monomial u); set D := denominator atom (monomial u).
have [zero|D0] := eqVneq D 0.
  exists (0, 0); rewrite /= degree_constant; split=> // [|at_point r [f /represents_fraction []]]; first by left.
  by rewrite -/D zero rmorph0 eqxx.
have [N1 [D1 [g [eq_N eq_D lowest]]]] := mpoly_lowest_terms coefficients_reduce N D.
have g0 : g != 0 by apply: contra_neq D0 => g0; rewrite eq_D g0 mulr0.
have [le_N le_D] := cancel_degree D0 eq_N eq_D; exists (N1, D1); split=> /=.
- by apply/(leq_trans le_N)/numerator_degree => i _; apply: atom_degree.
- by apply/(leq_trans le_D)/denominator_degree => i _; apply: atom_degree.
- by right; exists g.
move=> at_point r [f /represents_fraction [DF0 eq_f] [N' [D' [D0' fN rN]]]].
have [|h [eq_N' eq_D']] := lowest N' D'.
  apply: (mulIf g0); rewrite -mulrA -eq_D mulrAC -eq_N; apply/eqP.
  by rewrite -tofrac_eq 2![(_ * _)%:F]rmorphM /= -fN eq_f mulrAC divfK.
rewrite eq_D' in D0'; have [nonzero ->] := cancel_value N1 D0'.
by rewrite -eq_N' -rN eq_D' mulfK.
Qed.

Theorem circuit_fractions : exists top bottom : Product -> {mpoly K[n]},
  [/\ forall u, (degree (top u) <= above u)%N, forall u, (degree (bottom u) <= below u)%N,
      forall u, cancels_to u (top u) (bottom u) &
      forall (at_point : {rmorphism {mpoly K[n]} -> R}) point,
        (forall x, at_point (named x) = point x) ->
        interprets E F point (fun u => at_point (top u) / at_point (bottom u)) /\
        forall e r, computes E point e r -> at_point (bottom (product F e)) != 0].
Proof.
have [fraction fits] := fin_all_exists product_fraction.
exists (fun u => (fraction u).1), (fun u => (fraction u).2).
split=> [u|u|u|at_point point at_named]; try by have [] := fits u.
have value u y := let: And4 _ _ _ at_u := fits u in at_u at_point y.
split; first split; first by have [_ <-] := value _ _ (empty_stands at_point).
  by move=> e r /(product_stands at_named) [y /value [_ <-]].
by move=> e r /(product_stands at_named) [y /value []].
Qed.
End Circuit.
